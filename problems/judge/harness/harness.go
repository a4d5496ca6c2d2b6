// Package harness runs the tests that are not text on stdin: calls of a function, blocks of code and unittest methods.
// It works alike on both engines, because it only adds files and arguments to a run.
package harness

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// Folder is where the harness lies in a work folder until it has started. No program may bring a file there.
const Folder = ".tryout"

//go:embed harness.py
var pythonSource []byte

// Supports reports whether a program in that language can take a test of that style.
func Supports(languageID string, style problems.Style) bool {
	if style == problems.Stdin || style == problems.Auto || languageID == language.Python {
		return true
	}
	return languageID == language.JavaScript && style != problems.Unittest
}

// A Harness prepares the tests of one solution.
type Harness struct {
	solution *language.Program
	function string
	python   *language.Program
	auto     problems.Style
	loop     *Loop
}

// New prepares for a problem's tests, and decides what its tests of the Auto style are.
func New(ctx context.Context, builder *language.Builder, solution *language.Program, p *problems.Problem) (*Harness, error) {
	h := &Harness{solution: solution, function: p.Function, auto: problems.Stdin}
	var needed bool
	var undecided []problems.Test
	for _, test := range p.Tests {
		needed = needed || test.Style != problems.Stdin
		if test.Style == problems.Auto {
			undecided = append(undecided, test)
		}
	}
	if !needed || solution.Language.ID != language.Python {
		return h, nil
	}
	err := h.buildPython(ctx, builder)
	if err == nil && len(undecided) > 0 {
		h.auto, err = h.decide(ctx, undecided)
	}
	return h, err
}

// buildPython builds the harness alone: it is then the same program for every solution, and so is compiled once.
func (h *Harness) buildPython(ctx context.Context, builder *language.Builder) (err error) {
	source := language.Source{Language: language.Python, Files: []sandbox.File{{Name: Folder + "/harness.py", Content: sandbox.Bytes(pythonSource)}}}
	if h.python, err = builder.Build(ctx, source); err != nil {
		return fmt.Errorf("preparing the test harness: %w", err)
	}
	return nil
}

// A Call is how to run one test: a program, and the part of its Spec that depends on the test's style.
type Call struct {
	Program *language.Program
	Spec    sandbox.Spec
	// token is set for a test that the harness judges itself, and proves that a report is the harness's.
	token string
}

// Call prepares one run of a test.
func (h *Harness) Call(test problems.Test) (Call, error) {
	style := test.Style
	if style == problems.Auto {
		style = h.auto
	}
	switch {
	case h.loop != nil:
		return h.loopCall(style, test), nil
	case style == problems.Stdin:
		return Call{Program: h.solution, Spec: sandbox.Spec{Stdin: test.Input}}, nil
	case h.python == nil:
		return h.javaScriptCall(style, test)
	case style == problems.Unittest:
		call := h.pythonCall(string(style), test.Input, test.Suite, test.Method)
		call.token = rand.Text()
		call.Spec.Files = append(call.Spec.Files, sandbox.File{Name: Folder + "/token", Content: sandbox.Text(call.token)})
		call.Spec.Collect = []string{reportName}
		return call, nil
	}
	return h.pythonCall(string(style), test.Input, h.function), nil
}

func (h *Harness) pythonCall(command string, input *sandbox.Blob, args ...string) Call {
	return Call{Program: h.python, Spec: sandbox.Spec{
		Args:  append([]string{command, h.solution.Entry().Name}, args...),
		Files: language.Overlay(h.solution.Files(), sandbox.File{Name: Folder + "/input", Content: input}),
	}}
}
