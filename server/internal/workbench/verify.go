package workbench

import (
	"context"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/verify"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// Trial holds one of a draft's solutions to its label, as `tryout verify` does.
func (s *Service) Trial(ctx context.Context, caller auth.Caller, id string, request api.SolutionRequest) (api.Trial, error) {
	return onBench(ctx, s, caller, id, request.Draft, func(ctx context.Context, b bench) (api.Trial, error) {
		solution, err := b.solution(request.Solution)
		if err != nil {
			return api.Trial{}, err
		}
		trial := verify.Solution(ctx, b, judge.Job{Problem: b.problem}, solution)
		if !trial.Ran {
			return api.Trial{Fault: trial.Fault}, nil
		}
		return api.Trial{Result: &trial.Verdict, Fault: trial.Fault}, nil
	})
}

// Findings tries a draft's checker on every expected output and example, as `tryout verify` does.
func (s *Service) Findings(ctx context.Context, caller auth.Caller, id string, request api.Tentative) (api.Findings, error) {
	return onBench(ctx, s, caller, id, request.Draft, func(ctx context.Context, b bench) (api.Findings, error) {
		findings := []api.Finding{}
		for _, finding := range verify.Checker(ctx, b, judge.Job{Problem: b.problem}) {
			findings = append(findings, api.Finding(finding))
		}
		return api.Findings{Findings: findings}, nil
	})
}
