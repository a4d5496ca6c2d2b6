package compare

import (
	"context"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// qualify judges every solution, and chooses the engine on which each that passes will be timed.
func (c *contest) qualify(ctx context.Context) {
	c.total = len(c.entrants) * (1 + c.passes())
	// Judging may cost more than its cases show, in checkers and second opinions, so it is charged in full.
	c.spent = c.Budget / 2
	share := c.spent / time.Duration(len(c.entrants))

	needHost := map[string]bool{}
	left := map[*entrant]time.Duration{}
	for _, e := range c.entrants {
		v := c.judgeOnce(ctx, e, "", share)
		if e.placing.Status = v.Status; e.failed() {
			e.fail(v)
		} else {
			e.placing.Engine, left[e] = engineOf(v), min(share, max(share-cost(v), 1))
			e.slowest = duration(v.TimeMS)
			needHost[e.Job.Language] = needHost[e.Job.Language] || e.placing.Engine == verdict.Native
		}
		c.step()
	}

	// If one solution needs the host's interpreter, its rivals in that language join it there.
	for _, e := range c.racing() {
		if e.placing.Engine == verdict.Wasm && needHost[e.Job.Language] && c.judgeOnce(ctx, e, verdict.Native, left[e]).Status.Passed() {
			e.placing.Engine = verdict.Native
		}
	}
}

func (c *contest) judgeOnce(ctx context.Context, e *entrant, engine verdict.Engine, budget time.Duration) verdict.Verdict {
	if e.Err != nil {
		return verdict.Unjudged(verdict.SystemError, e.Err.Error())
	}
	job := e.pinned(engine)
	job.CPUBudget = budget
	return c.judge(ctx, job)
}

func engineOf(v verdict.Verdict) verdict.Engine {
	if slices.ContainsFunc(v.Cases, func(c verdict.Case) bool { return c.Engine == verdict.Native }) {
		return verdict.Native
	}
	return verdict.Wasm
}

// mixed counts each language's guest as an engine of its own, since each is slower than the host by its own factor.
func (c *contest) mixed() bool {
	racing := c.racing()
	return slices.ContainsFunc(racing, func(e *entrant) bool {
		first := racing[0]
		return e.placing.Engine != first.placing.Engine || e.placing.Engine == verdict.Wasm && e.Job.Language != first.Job.Language
	})
}
