// Bench measures bin/tryout through the interfaces that users call, each figure beside its reference in the same run.
// It starts its own servers on loopback. docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

type bench struct {
	Binary        string         `default:"bin/tryout" help:"The program to measure."`
	Peer          string         `placeholder:"URL" help:"A go-judge on this machine that uses cgroups."`
	PeerNoCgroups string         `placeholder:"URL" help:"A go-judge on this machine that does not."`
	Python        string         `placeholder:"PATH" help:"An optimised native CPython 3.13: the program itself, since a version manager's script would add its own time."`
	Students      int            `default:"1000" help:"How many submit in the workers section."`
	Only          *regexp.Regexp `default:"." help:"Run only the sections whose names match."`
	Work          *regexp.Regexp `default:"." help:"Run only the rows of the tests and features sections whose names match."`
	Rounds        int            `default:"3" help:"The least number of timed rounds for a row of the features section."`
	Chart         string         `placeholder:"FILE" help:"Draw the ratios to go-judge as SVG."`
}

// A section measures one thing and prints its rows.
type section struct {
	name    string
	measure func(bench, context.Context) error
}

var sections = []section{
	{"tests", bench.tests},
	{"checker", bench.checker},
	{"cpu", bench.cpuBound},
	{"memory", bench.memory},
	{"class", bench.class},
	{"trace", bench.trace},
	{"workers", bench.workers},
	{"page", bench.page},
	{"browser", bench.browser},
	{"terminal", bench.terminal},
	{"dialects", bench.dialects},
	{"lti", bench.lti},
	{"features", bench.features},
}

func (b bench) Validate() error {
	if b.Chart != "" && (b.Peer == "" && b.PeerNoCgroups == "" || !b.Only.MatchString("tests")) {
		return errors.New("--chart needs the tests section, with --peer or --peer-no-cgroups")
	}
	return nil
}

func main() {
	var b bench
	parser := kong.Parse(&b)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("| work | Tryout | reference | ratio | target |\n|---|---|---|---|---|")
	parser.FatalIfErrorf(b.measure(ctx, sections, os.Stderr))
}

// measure reports a section's failure when it happens, and goes on to the next.
func (b bench) measure(ctx context.Context, all []section, complaints io.Writer) error {
	var failed []string
	for _, s := range all {
		if !b.Only.MatchString(s.name) || ctx.Err() != nil {
			continue
		}
		if err := s.measure(b, ctx); err != nil {
			_, _ = fmt.Fprintf(complaints, "%s: %v\n", s.name, err)
			failed = append(failed, s.name)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("these sections failed: %s", strings.Join(failed, ", "))
	}
	return ctx.Err()
}
