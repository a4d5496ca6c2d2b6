package main

import (
	"context"
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// tracedProgram sorts and recurses, so that its steps change a list, variables and the stack. Each round is about 100 steps.
const tracedProgram = `def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def sort(items):
    for i in range(1, len(items)):
        j = i
        while j and items[j - 1] > items[j]:
            items[j - 1], items[j] = items[j], items[j - 1]
            j -= 1

for turn in range(%d):
    numbers = [5, 3, 8, 1, 9, 2, 7]
    sort(numbers)
    print(numbers, fib(5))
# %d
`

// trace times a traced run over HTTP, up to its decoded steps, beside the plain run of the same program.
func (b bench) trace(ctx context.Context) error {
	return b.serve(ctx, unthrottled, func(s server) error {
		variant := 0
		for _, size := range []struct {
			rounds int
			target string
		}{{10, "100 ms"}, {100, ""}} {
			steps := 0
			run := func(mode api.RunMode) func() error {
				return func() error {
					variant++
					source := api.Source{Language: "python", Code: fmt.Sprintf(tracedProgram, size.rounds, variant)}
					v, err := s.finish(ctx, "runs", api.RunRequest{Source: source, Mode: mode})
					if v.Trace != nil {
						steps = len(v.Trace.Steps)
					}
					return err
				}
			}
			took, err := medians(11, 0, run(api.ModeTrace), run(""))
			if err != nil {
				return err
			}
			row{fmt.Sprintf("a trace of %d steps", steps), ms(took[0]), ms(took[1]) + " for the plain run", times(took[0], took[1]), size.target}.print()
		}
		return nil
	})
}
