package doctor

import (
	"context"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/lint"
)

// Style has ruff read a program with a fault, since a page without ruff shows no sign of what it lacks.
func Style(ctx context.Context, e *engines.Engines) engines.Check {
	check := engines.Check{Name: "Notes on style", Optional: true, Fix: "install ruff (https://docs.astral.sh/ruff/) and put it on PATH"}
	switch found, err := lintProbe(ctx, e); {
	case err != nil:
		check.Detail = err.Error()
	case len(found[0]) == 0:
		check.Detail = "ruff did not find an unused import"
	default:
		check.OK, check.Detail = true, "ruff checks Python"
	}
	return check
}

func lintProbe(ctx context.Context, e *engines.Engines) ([][]api.LintFinding, error) {
	cards, err := glossary.Load("")
	if err != nil {
		return nil, err
	}
	linter := lint.Linter{Glossary: cards, Native: e.Judge.Builder().Native}
	return linter.Check(ctx, []api.File{{Name: "main.py", Content: "import os\n"}}, "en")
}
