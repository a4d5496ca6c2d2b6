package workbench

import (
	"cmp"
	"context"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// A probe is a program that prints 42.
type probe struct{ language, code string }

// Engines judges a small program on each engine, which shows more than asking an engine how it is.
func (s *Service) Engines(ctx context.Context, caller auth.Caller) (api.Engines, error) {
	python, javascript := probe{language.Python, "print(6 * 7)"}, probe{language.JavaScript, "console.log(6 * 7)"}
	c := probe{"c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", 6 * 7); }"}
	return inTurn(ctx, s, caller, 0, func(ctx context.Context, t turn) (api.Engines, error) {
		return api.Engines{Engines: []api.EngineState{
			t.probe(ctx, verdict.Wasm, python, javascript),
			t.probe(ctx, verdict.Native, c, python, javascript),
		}}, nil
	})
}

// probe stops at the first language that works, since any may be disabled or not installed.
func (t turn) probe(ctx context.Context, engine verdict.Engine, probes ...probe) api.EngineState {
	problem := &problems.Problem{Engine: engine, Tests: []problems.Test{{Name: "1", Expected: sandbox.Text("42\n")}}}
	state := api.EngineState{Engine: engine}
	for _, p := range probes {
		start := time.Now()
		v := t.Run(ctx, judge.Job{Language: p.language, Files: []sandbox.File{{Content: sandbox.Text(p.code)}}, Problem: problem})
		if v.Status == verdict.Accepted && v.Cases[0].Engine == engine {
			return api.EngineState{Engine: engine, Language: p.language, TookMS: time.Since(start).Seconds() * 1000}
		}
		if len(v.Cases) > 0 {
			v.Message = cmp.Or(v.Cases[0].Message, v.Message)
		}
		state.Fault = cmp.Or(state.Fault, explanation(v))
	}
	return state
}
