package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const students = 300

// class has a lecture hall behind one address submit at once, while someone else keeps pressing Run.
func (b bench) class(ctx context.Context) error {
	problems, err := os.MkdirTemp("", "tryout-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(problems)
	if err := os.CopyFS(problems, sumProblem("deadline/tests")); err != nil {
		return err
	}
	return b.serve(ctx, []string{"--problems", problems, fmt.Sprint("--guests-per-address=", students)}, func(s server) error {
		var submissions errgroup.Group
		start := time.Now()
		for range students {
			submissions.Go(func() error {
				_, err := s.finish(ctx, "submissions", api.SubmissionRequest{Problem: "deadline", Source: python.varied().source()})
				return err
			})
		}
		judged := make(chan error, 1)
		var all time.Duration
		go func() {
			err := submissions.Wait()
			all = time.Since(start)
			judged <- err
		}()

		var waits []time.Duration
		for len(waits) == 0 || len(judged) == 0 {
			time.Sleep(100 * time.Millisecond)
			pressed := time.Now()
			if err := s.run(ctx, api.RunRequest{Source: python.varied().source(), Stdin: new("1 2\n")}); err != nil {
				return err
			}
			waits = append(waits, time.Since(pressed))
		}
		if err := <-judged; err != nil {
			return err
		}
		row{work: "300 students submit 20 Python tests at once", ours: ms(all), target: "10 s"}.print()
		row{work: "the slowest free run meanwhile", ours: ms(slices.Max(waits)), target: "250 ms"}.print()
		return nil
	})
}

// sumProblem is a folder of 20 test pairs.
func sumProblem(dir string) fstest.MapFS { return testPairs(dir, sums(20)) }

func testPairs(dir string, tests []api.Test) fstest.MapFS {
	files := fstest.MapFS{}
	for i, test := range tests {
		files[fmt.Sprintf("%s/%d.in", dir, i+1)] = &fstest.MapFile{Data: []byte(test.Input)}
		files[fmt.Sprintf("%s/%d.out", dir, i+1)] = &fstest.MapFile{Data: []byte(test.Expected)}
	}
	return files
}
