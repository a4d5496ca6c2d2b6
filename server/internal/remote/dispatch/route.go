package dispatch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// routeOf needs nothing for a language that is unknown or turned off: any worker can say so.
func routeOf(catalog *language.Catalog, class queue.Class, job judge.Job) link.Route {
	var needs []string
	need := func(name string, engine verdict.Engine) {
		switch l, err := catalog.Find(name); {
		case err != nil:
		case l.Guest == "":
			needs = append(needs, l.ID)
		case engine == verdict.Native:
			needs = append(needs, l.ID+link.HostSuffix)
		}
	}
	p := job.Problem
	if p == nil {
		p = &problems.Problem{}
	}
	if p.Kind != problems.SubmitAnswer {
		need(job.Language, p.Engine)
	}
	for _, program := range []*problems.Program{p.Checker, p.Interactor} {
		if program != nil {
			need(program.Language, "")
		}
	}
	slices.Sort(needs)
	return link.Route{Class: class, Needs: strings.Join(slices.Compact(needs), ",")}
}

// errNoWorker names what no single worker offers.
func errNoWorker(catalog *language.Catalog, route link.Route) error {
	if route.Needs == "" {
		return fmt.Errorf("%w this: start one with `tryout worker`", queue.ErrNoWorker)
	}
	names := strings.Split(route.Needs, ",")
	for i, need := range names {
		id, host := strings.CutSuffix(need, link.HostSuffix)
		if l, err := catalog.Find(id); err == nil {
			names[i] = l.Name
		}
		if host {
			names[i] += " natively"
		}
	}
	return fmt.Errorf("%w %s", queue.ErrNoWorker, strings.Join(names, " and "))
}

// turnedOff says why no worker will ever take a route, if one of its languages has gone since its jobs came.
func (q *Queue) turnedOff(route link.Route) error {
	for need := range strings.SplitSeq(route.Needs, ",") {
		if _, err := q.judge.Builder().Catalog().Find(strings.TrimSuffix(need, link.HostSuffix)); need != "" && err != nil {
			return err
		}
	}
	return nil
}
