// Bench measures bin/tryout through the interfaces that users call, each figure beside its reference in the same run.
// It starts its own servers on loopback. docs/performance.md gives the method.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"

	"github.com/alecthomas/kong"
)

type bench struct {
	Binary        string         `default:"bin/tryout" help:"The program to measure."`
	Peer          string         `placeholder:"URL" help:"A go-judge on this machine that uses cgroups."`
	PeerNoCgroups string         `placeholder:"URL" help:"A go-judge on this machine that does not."`
	Python        string         `placeholder:"PATH" help:"An optimised native CPython 3.13: the program itself, since a version manager's script would add its own time."`
	Students      int            `default:"1000" help:"How many submit in the workers section."`
	Only          *regexp.Regexp `default:"." help:"Run only the sections whose names match."`
	Work          *regexp.Regexp `default:"." help:"Run only the rows of the tests section whose names match."`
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
}

func main() {
	var b bench
	parser := kong.Parse(&b)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Println("| work | Tryout | reference | ratio | target |\n|---|---|---|---|---|")
	for _, s := range sections {
		if b.Only.MatchString(s.name) {
			parser.FatalIfErrorf(s.measure(b, ctx), s.name)
		}
	}
}
