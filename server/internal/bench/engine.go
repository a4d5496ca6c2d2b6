package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// checker finds the cost of a checker's call as what it adds to a submission that runs on one core.
func (b bench) checker(ctx context.Context) error {
	return b.serve(ctx, append([]string{"--judge-threads=1"}, unthrottled...), func(s server) error {
		const calls = 200
		plain := javaScript.request(sums(calls))
		checked := plain
		checked.Checker = &api.Checker{Language: "javascript", Code: "return Math.abs(stdout - answer) < 1e-6"}
		took, err := medians(11, 0,
			func() error { return s.run(ctx, plain) },
			func() error { return s.run(ctx, checked) },
			func() error { return exec.CommandContext(ctx, "node", "-e", "0").Run() },
		)
		if err == nil {
			each := (took[1] - took[0]) / calls
			row{"a JavaScript checker's call", ms(each), "starting Node: " + ms(took[2]), times(took[2], each), "30×"}.print()
		}
		return err
	})
}

// cpuSets have a mean each. Nothing may be tuned to the second, or it would say no more than the first.
var cpuSets = []struct{ name, programs string }{
	{"CPU-bound Python", "wasmrt/guest/python/testdata/cpu/*.py"},
	{"CPU-bound Python, held out", "server/internal/bench/testdata/heldout/*.py"},
}

// cpuBound compares the least CPU time of several runs, since noise only ever adds to it.
func (b bench) cpuBound(ctx context.Context) error {
	if _, err := exec.LookPath(b.Python); err != nil {
		row{work: "CPU-bound Python", ours: "not measured: name a native CPython 3.13 with --python"}.print()
		return nil
	}
	return b.serve(ctx, unthrottled, func(s server) error {
		for _, set := range cpuSets {
			paths, _ := filepath.Glob(set.programs) // the pattern is valid
			logSum := 0.0
			for _, path := range paths {
				guest, host, err := b.cpuTimes(ctx, s, path)
				if err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				logSum += math.Log(float64(guest) / float64(host))
				row{work: set.name + ": " + filepath.Base(path), ours: ms(guest), reference: "native: " + ms(host), ratio: times(guest, host) + " slower"}.print()
			}
			mean := math.Exp(logSum / float64(len(paths)))
			row{work: set.name + ", geometric mean", ratio: fmt.Sprintf("%.2f× slower", mean), target: "at most 2.5×"}.print()
		}
		return nil
	})
}

func (b bench) cpuTimes(ctx context.Context, s server, path string) (guest, host time.Duration, err error) {
	code, err := os.ReadFile(path)
	if err != nil {
		return 0, 0, err
	}
	dir, err := os.MkdirTemp("", "tryout-bench-") // some of the programs write files
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(dir)
	guest, host = math.MaxInt64, math.MaxInt64
	for range 3 {
		v, err := s.finish(ctx, "runs", api.RunRequest{Source: api.Source{Language: "python", Code: string(code)}})
		if err != nil {
			return 0, 0, err
		}
		native := exec.CommandContext(ctx, b.Python, "-I", "-S", "-c", string(code))
		native.Dir = dir
		want, err := native.Output()
		if err != nil {
			return 0, 0, err
		}
		if err := printedByGuest(v.Cases[0], string(want)); err != nil {
			return 0, 0, err
		}
		guest = min(guest, time.Duration(v.TimeMS*float64(time.Millisecond)))
		host = min(host, native.ProcessState.UserTime()+native.ProcessState.SystemTime())
	}
	return guest, host, nil
}

func printedByGuest(c verdict.Case, want string) error {
	if c.Truncated {
		want = want[:min(len(want), len(c.Stdout))]
	}
	if c.Engine != verdict.Wasm || c.Stdout != want {
		return fmt.Errorf("the %s engine printed %.200q, and native Python %.200q", c.Engine, c.Stdout, want)
	}
	return nil
}
