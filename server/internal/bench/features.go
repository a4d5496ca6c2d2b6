package main

import (
	"context"
	"fmt"
	"os"
	"time"
)

// A feature is one job, and the ways in which a user can ask for it.
type feature struct {
	name string
	// usual counts the units of a usual job.
	usual int
	unit  string
	job   func(size int) job
	ways  []way
}

// In what a terminal or a page must show, {n} is the size.
var features = []feature{
	{"a free run", 200, "lines printed", freeRun, []way{
		inTerminal("{n} lines", "run main.py"), overHTTP, overSocket, onPage("{n} lines", writeCode, press("Run")), throughJudge0, throughCodapi,
	}},
	{"own tests", 20, "tests", ownTests, []way{
		inTerminal(`"passed":{n},`, gradeJSON), overHTTP, overSocket, onPage("{n} of {n} tests passed", embedTests, writeCode, press("Run")),
	}},
	{"a checker", 20, "tests", checkedTests, []way{
		inTerminal(`"passed":{n},`, gradeJSON), overHTTP, overSocket,
		// The studio tries a checker on the first ten tests, however many there are.
		onPage("checker.py.*All as expected", openStudio, editProblem, press("Checker")),
	}},
	{"a submission", 20, "tests", ownTests, []way{
		submitted, submittedAndWatched, onPage("{n} of {n} tests passed", openProblem, writeCode, press("Submit")),
	}},
	{"a comparison", 2, "tests", comparison, []way{
		inTerminal(`"status":"AC".*"passed":2,`, "bench contenders --problem problem --output json"), overHTTP, overSocket,
		onPage("Solution A.*Fastest", openProblem, writeCode, press("Compare speed"), await("Back to the problem"), press("Run")),
	}},
	{"a trace", 1000, "steps", traced, []way{
		inTerminal("stdout: {n} steps", "run --trace main.py"), overHTTP, overSocket, onPage(`Step 1 of \d`, writeCode, press("Step through")),
	}},
	{"a turtle's drawing", 300, "moves", drawing, []way{
		inTerminal(`{n} moves.*main\.turtle\.svg`, "run main.py"), overHTTP, overSocket, onPage("Skip to the end", writeCode, press("Run")),
	}},
	{"an explanation", 50, "lines of stderr", failingRun, []way{
		inTerminal(cardTitle, "run main.py --lang en"), explained, onPage(cardTitle, writeCode, press("Run")),
	}},
	{"lint", 50, "lines", untidy, []way{
		inTerminal("F401", gradeJSON+" --lint"), linted, onPage("1 note on style", writeCode, press("Run")),
	}},
	{"insights", 30, "runs", ownTests, []way{insightsInTerminal, insightsOverHTTP, onPage("KeyError", openInsights, press("Learn"))}},
	{"a problem's import", 50, "tests", ownTests, []way{
		inTerminal("tests: {n}, solutions: 1", "import problem imported"), uploaded,
		onPage("Write the statement", openStudio, choosePackage, press("Create")),
	}},
	{"verifying a problem", 20, "tests", ownTests, []way{
		inTerminal(`"status":"AC".*"ok":true`, "verify problem --output json"), verified,
		onPage("gets the verdict it should", openStudio, editProblem, press("Verify")),
	}},
	{"an AI hint", 50, "lines", failingTest, []way{
		inTerminal(hintText, gradeJSON+" --ai-hints"), hinted,
		onPage(hintText, writeCode, press("Run"), press("Get a hint"), await("Agree and send"), press("Agree and send")),
	}},
	{"a reviewed run", 50, "lines", untidy, []way{
		reviewed(overHTTP), reviewed(overSocket), reviewed(onPage(`9\n.*Finished`, writeCode, press("Run"))),
	}},
}

const (
	gradeJSON = "grade main.py --problem problem --no-cache --output json"
	// rowTime is how long a quick row goes on past its least number of rounds.
	rowTime = 200 * time.Millisecond
	// leastCPU is the least total worth reporting, since CPU time comes in ticks of 10 ms.
	leastCPU = 50 * time.Millisecond
)

// features shows how each feature's time grows with its job. A wrong result ends it.
func (b bench) features(ctx context.Context) error {
	return b.inLab(ctx, func(l *lab) error {
		for _, f := range features {
			for _, w := range f.ways {
				name := fmt.Sprintf("%s, %d %s: %s", f.name, f.usual, f.unit, w.name)
				if !b.Work.MatchString(name) {
					continue
				}
				costs, err := l.costs(f, w)
				if err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				growth(name, costs[0], costs[1]).print()
			}
		}
		return nil
	})
}

// A cost is the median time of a job, and the mean CPU time of all the processes that serve it, a browser's included.
// The latter is zero if it was too little to measure.
type cost struct{ wall, cpu time.Duration }

func growth(work string, usual, large cost) row {
	r := row{work, ms(usual.wall), "ten times that: " + ms(large.wall), times(large.wall, usual.wall), "at most 10×"}
	if usual.cpu > 0 && large.cpu > 0 {
		r.ours += " (CPU " + ms(usual.cpu) + ")"
		r.reference += " (CPU " + ms(large.cpu) + ")"
		r.ratio += " (CPU " + times(large.cpu, usual.cpu) + ")"
	}
	return r
}

func (l *lab) costs(f feature, w way) (costs [2]cost, err error) {
	for i, size := range []int{f.usual, 10 * f.usual} {
		if _, err := l.round(w, f.job(size)); err != nil { // warms up
			return costs, err
		}
		var walls []time.Duration
		var cpu time.Duration
		for began := time.Now(); len(walls) < l.Rounds || time.Since(began) < rowTime; {
			c, err := l.round(w, f.job(size))
			if err != nil {
				return costs, err
			}
			walls, cpu = append(walls, c.wall), cpu+c.cpu
		}
		costs[i].wall = median(walls)
		if cpu >= leastCPU {
			costs[i].cpu = cpu / time.Duration(len(walls))
		}
	}
	return costs, nil
}

func (l *lab) round(w way, j job) (cost, error) {
	work, err := w.prepare(l, j)
	if err != nil {
		return cost{}, err
	}
	children := func() time.Duration { return treeCPU(os.Getpid()) - cpuTime(os.Getpid()) }
	cpu, start := children(), time.Now()
	err = work()
	wall := time.Since(start)
	return cost{wall, children() - cpu}, err
}
