package harness

import (
	"context"
	"fmt"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// sampleBytes is how much of a task's inputs is enough to tell code from data.
const sampleBytes = 64 << 10

// decide asks Python's own parser whether the tests are code or text to read. No student's code runs.
func (h *Harness) decide(ctx context.Context, tests []problems.Test) (problems.Style, error) {
	var sample []byte
	for _, test := range tests {
		if int64(len(sample))+test.Input.Size() > sampleBytes {
			continue
		}
		block, err := test.Input.ReadAll()
		if err != nil {
			return "", fmt.Errorf("reading test %s: %w", test.Name, err)
		}
		sample = append(append(sample, block...), 0)
	}
	var answer, complaint language.Excerpt
	spec := h.pythonCall("decide", sandbox.Bytes(sample)).Spec
	spec.Stdout, spec.Stderr = &answer, &complaint
	spec.Limits = sandbox.Limits{CPU: 10 * time.Second, Wall: time.Minute, Memory: 256 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 1}
	result, err := h.python.Run(ctx, verdict.Wasm, spec)
	if err == nil && !result.Succeeded() {
		err = fmt.Errorf("%s: %s", result.Stop, complaint.Text())
	}
	if err != nil {
		return "", fmt.Errorf("deciding whether the tests are code or input: %w", err)
	}
	return problems.Style(answer.Text()), nil
}
