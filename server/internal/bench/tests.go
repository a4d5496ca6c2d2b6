package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"
)

// A workload is a submission that is sent again and again.
type workload struct {
	name    string
	program program
	tests   int
	rounds  int
	// precompiled leaves the compiler out on both sides. Otherwise every submission's source is new.
	precompiled bool
	// pause is an untimed rest before each submission.
	pause time.Duration
	// targets are with cgroups and without. Zero is none.
	targets [2]float64
}

var workloads = []workload{
	{name: "Python, 20 short tests", program: python, tests: 20, rounds: 21, targets: [2]float64{10, 10}},
	{name: "Python, 200 short tests", program: python, tests: 200, rounds: 3},
	{name: "Python with common imports, 20 tests", program: pythonWithImports, tests: 20, rounds: 15, targets: [2]float64{10, 10}},
	{name: "Python, one test", program: python, tests: 1, rounds: 31},
	{name: "JavaScript, 20 short tests", program: javaScript, tests: 20, rounds: 11, targets: [2]float64{20, 20}},
	{name: "JavaScript, one test", program: javaScript, tests: 1, rounds: 31},
	{name: "compiled C, 20 tests", program: c, tests: 20, rounds: 41, precompiled: true, targets: [2]float64{2, 1.3}},
	{name: "compiled C, 200 tests", program: c, tests: 200, rounds: 5, precompiled: true},
	{name: "compiled C, 20 tests after a pause", program: c, tests: 20, rounds: 7, precompiled: true, pause: time.Second, targets: [2]float64{2, 1.3}},
	{name: "compiled C, one test after a pause", program: c, tests: 1, rounds: 9, precompiled: true, pause: time.Second, targets: [2]float64{2, 1.3}},
	{name: "C++, compile and 20 tests", program: cpp, tests: 20, rounds: 5, targets: [2]float64{3, 3}},
	{name: "Java, compile and 20 tests", program: java, tests: 20, rounds: 9, targets: [2]float64{2, 2}},
}

// tests compares like with like: both judges with cgroups, and both without.
func (b bench) tests(ctx context.Context) error {
	var bars []bar
	for i, mode := range []struct{ name, cgroups, peer string }{{"cgroups", "auto", b.Peer}, {"no cgroups", "off", b.PeerNoCgroups}} {
		err := b.serve(ctx, append([]string{"--cgroups=" + mode.cgroups}, unthrottled...), func(s server) error {
			for _, w := range workloads {
				if !b.Work.MatchString(w.name) {
					continue
				}
				ours, theirs, err := w.compare(ctx, s, peer(mode.peer))
				if err != nil {
					return fmt.Errorf("%s: %w", w.name, err)
				}
				r := row{work: w.name + " (" + mode.name + ")", ours: w.figure(ours)}
				if w.targets[i] > 0 {
					r.target = fmt.Sprintf("%g×", w.targets[i])
				}
				if theirs > 0 {
					r.reference, r.ratio = "go-judge: "+w.figure(theirs), times(theirs, ours)
					bars = append(bars, bar{w.name, i, float64(theirs) / float64(ours), w.targets[i]})
				}
				r.print()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if b.Chart == "" {
		return nil
	}
	return os.WriteFile(b.Chart, chart(bars), 0o644)
}

// compare gives the peer the time of its best way, or zero if there is no peer.
func (w workload) compare(ctx context.Context, s server, p peer) (ours, theirs time.Duration, err error) {
	tests := sums(w.tests)
	next := w.program.varied
	build := func() (map[string]peerFile, error) { return p.build(ctx, next()) }
	if w.precompiled {
		next = func() program { return w.program }
		build = sync.OnceValues(build)
	}
	works := []func() error{func() error { return s.run(ctx, next().request(tests)) }}
	for _, way := range batchings {
		if p == "" || way.tests > w.tests {
			break
		}
		works = append(works, func() error {
			files, err := build()
			if err != nil {
				return err
			}
			return p.test(ctx, w.program, files, tests, way)
		})
	}
	took, err := medians(w.rounds, w.pause, works...)
	if err != nil {
		return 0, 0, err
	}
	if p != "" {
		theirs = slices.Min(took[1:])
	}
	return took[0], theirs, nil
}

func (w workload) figure(took time.Duration) string {
	if w.tests == 1 || (w.program.compile != nil && !w.precompiled) {
		return ms(took)
	}
	return fmt.Sprintf("%.0f tests/s", float64(w.tests)/took.Seconds())
}
