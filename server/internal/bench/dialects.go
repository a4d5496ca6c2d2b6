package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/codapi"
)

// dialects times one Python run through each other service's API, beside the same run through ours.
func (b bench) dialects(ctx context.Context) error {
	return b.serve(ctx, unthrottled, func(s server) error {
		var serial int
		program := func() string {
			serial++
			return fmt.Sprintf("print(42) # %d", serial)
		}
		post := func(path string, request any) error {
			var reply struct{ Stdout string }
			err := call(ctx, http.MethodPost, s.url+path, request, &reply)
			if err == nil && reply.Stdout != "42\n" {
				return fmt.Errorf("%s: the program printed %q", path, reply.Stdout)
			}
			return err
		}
		took, err := medians(200, 0,
			func() error {
				return s.run(ctx, api.RunRequest{Source: api.Source{Language: "python", Code: program()}})
			},
			func() error {
				return post("/judge0/submissions?wait=true", map[string]any{"language_id": 71, "source_code": program(), "expected_output": "42"})
			},
			func() error {
				return post("/codapi/v1/exec", codapi.Request{Sandbox: "python", Command: "run", Files: map[string]string{"": program()}})
			},
		)
		if err != nil {
			return err
		}
		for i, name := range []string{"Judge0", "codapi"} {
			row{
				work: "a Python run through " + name + "'s API", ours: ms(took[i+1]),
				reference: ms(took[0]) + " through ours", ratio: times(took[i+1], took[0]) + " the time",
			}.print()
		}
		return nil
	})
}
