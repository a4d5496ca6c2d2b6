package workbench

import (
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

const (
	pastSubmissions = 30
	maxPast         = 20
	// pastPerSubmission keeps one student from filling the list.
	pastPerSubmission = 3
)

// pastAttempts finds outputs of the latest submissions that differ from the expected ones and from each other.
func (s *Service) pastAttempts(caller auth.Caller, id string, b bench, tests map[string]problems.Test) ([]attempt, error) {
	page, err := s.Submissions.List(caller, submissions.Filter{Problem: id, Limit: pastSubmissions})
	if err != nil {
		return nil, err
	}
	var attempts []attempt
	seen := map[[2]string]bool{}
	for _, submission := range page.Submissions {
		if submission.Verdict == "" || len(attempts) == maxPast {
			continue
		}
		result, err := s.resultOf(caller, submission.RunID)
		if err != nil {
			return nil, err
		}
		then, err := s.Problems.Files(caller, id, submission.Revision)
		if err != nil {
			return nil, err
		}
		room := min(maxPast, len(attempts)+pastPerSubmission)
		for _, c := range result.Cases {
			test, exists := tests[c.Name]
			key := [2]string{c.Name, c.Stdout}
			if len(attempts) == room || !exists || !wasChecked(c) || seen[key] || holds(test.Expected, c.Stdout) {
				continue
			}
			seen[key] = true
			if input := inputFile(b.files, test); input == "" || catalog.SameFile(then, b.files, input) {
				attempts = append(attempts, attempt{api.Check{Want: c.Status, Author: &submission.User}, test, sandbox.Text(c.Stdout)})
			}
		}
	}
	return attempts, nil
}

// resultOf returns the verdict in force, which has no cases while there is none.
func (s *Service) resultOf(caller auth.Caller, runID string) (verdict.Verdict, error) {
	receipt, err := s.Submissions.Find(caller, runID)
	if err != nil {
		return verdict.Verdict{}, err
	}
	if result := receipt.Submission().Result; result != nil {
		return *result, nil
	}
	return verdict.Verdict{}, nil
}

// wasChecked reports whether a case holds the whole output of a program that ran to its end.
func wasChecked(c verdict.Case) bool {
	judged := slices.Contains([]verdict.Status{verdict.Accepted, verdict.Partial, verdict.WrongAnswer}, c.Status)
	return !c.Truncated && (judged || c.Status == verdict.SystemError && c.Stdout != "")
}

func holds(content *sandbox.Blob, text string) bool {
	if content.Size() != int64(len(text)) {
		return false
	}
	data, err := content.ReadAll()
	return err == nil && string(data) == text
}
