package main

import (
	"context"
	"fmt"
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
	// targets are with cgroups and without.
	targets [2]string
}

var workloads = []workload{
	{name: "Python, 20 short tests", program: python, tests: 20, rounds: 21, targets: [2]string{"10×", "10×"}},
	{name: "Python, 200 short tests", program: python, tests: 200, rounds: 3},
	{name: "Python with common imports, 20 tests", program: pythonWithImports, tests: 20, rounds: 15, targets: [2]string{"10×", "10×"}},
	{name: "Python, one test", program: python, tests: 1, rounds: 31},
	{name: "JavaScript, 20 short tests", program: javaScript, tests: 20, rounds: 11, targets: [2]string{"20×", "20×"}},
	{name: "JavaScript, one test", program: javaScript, tests: 1, rounds: 31},
	{name: "compiled C, 20 tests", program: c, tests: 20, rounds: 41, precompiled: true, targets: [2]string{"2×", "1.3×"}},
	{name: "compiled C, 200 tests", program: c, tests: 200, rounds: 5, precompiled: true},
	{name: "compiled C, 20 tests after a pause", program: c, tests: 20, rounds: 7, precompiled: true, pause: time.Second, targets: [2]string{"2×", "1.3×"}},
	{name: "compiled C, one test after a pause", program: c, tests: 1, rounds: 9, precompiled: true, pause: time.Second, targets: [2]string{"2×", "1.3×"}},
	{name: "C++, compile and 20 tests", program: cpp, tests: 20, rounds: 5, targets: [2]string{"3×", "3×"}},
	{name: "Java, compile and 20 tests", program: java, tests: 20, rounds: 9, targets: [2]string{"2×", "2×"}},
}

// tests compares like with like: both judges with cgroups, and both without.
func (b bench) tests(ctx context.Context) error {
	for i, mode := range []struct{ name, cgroups, peer string }{{"cgroups", "auto", b.Peer}, {"no cgroups", "off", b.PeerNoCgroups}} {
		err := b.serve(ctx, append([]string{"--cgroups=" + mode.cgroups}, unthrottled...), func(s server) error {
			for _, w := range workloads {
				if !b.Work.MatchString(w.name) {
					continue
				}
				r, err := w.compare(ctx, s, peer(mode.peer))
				if err != nil {
					return fmt.Errorf("%s: %w", w.name, err)
				}
				r.work, r.target = w.name+" ("+mode.name+")", w.targets[i]
				r.print()
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (w workload) compare(ctx context.Context, s server, p peer) (row, error) {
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
		return row{}, err
	}
	r := row{ours: w.figure(took[0])}
	if p != "" {
		best := slices.Min(took[1:])
		r.reference, r.ratio = "go-judge: "+w.figure(best), times(best, took[0])
	}
	return r, nil
}

func (w workload) figure(took time.Duration) string {
	if w.tests == 1 || (w.program.compile != nil && !w.precompiled) {
		return ms(took)
	}
	return fmt.Sprintf("%.0f tests/s", float64(w.tests)/took.Seconds())
}
