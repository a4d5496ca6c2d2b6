package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/lint"
	"github.com/tryout-judge/tryout/server/internal/local"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// queueFile is the queue of missing cards among a project's records.
const queueFile = "missing-cards.json"

// An adviser gives one command's cards and findings. Nothing that goes wrong with them changes a verdict or an exit code.
type adviser struct {
	config.Explaining
	config.Glossary
	glossary *glossary.Glossary
	// findings are by the solution's path.
	findings  map[string][]api.LintFinding
	uncovered []string
}

func newAdviser(settings config.Explaining, paths config.Glossary) *adviser {
	return &adviser{Explaining: settings, Glossary: paths, glossary: loadGlossary(paths), findings: map[string][]api.LintFinding{}}
}

// loadGlossary goes on without a store that cannot be read, since the command's work does not depend on it.
func loadGlossary(paths config.Glossary) *glossary.Glossary {
	g, err := glossary.Load(paths.GlossaryStore)
	if err != nil {
		warn("only Tryout's own cards are used: " + err.Error())
		g, _ = glossary.Load("") // those always load
	}
	return g
}

func (a *adviser) cards(v verdict.Verdict) []api.Card {
	if !a.Explain {
		return nil
	}
	return a.glossary.Explain(grading.Disclosed(v), a.CardLanguage())
}

// explainRun follows a free run's failure with its card. An exit code that the program chose needs none.
func (a *adviser) explainRun(v verdict.Verdict) {
	if cards := a.cards(v); len(cards) > 0 && cards[0].ID != glossary.AnyCrash {
		fmt.Fprint(os.Stderr, "\n", terminal.StyleFor(os.Stderr).Cards(cards))
	}
}

// lint checks the Python solutions, all at once.
func (a *adviser) lint(ctx context.Context, builder *language.Builder, chosen string, solutions []grading.Solution) {
	python, _ := builder.Catalog().Find(language.Python) // the terminal has the shipped languages
	named, _ := builder.Catalog().Find(chosen)
	var files []api.File
	for _, s := range solutions {
		if named.ID != python.ID && (chosen != "" || !slices.Contains(python.Extensions, filepath.Ext(s.Path))) {
			continue
		}
		if info, err := os.Stat(s.Path); err != nil || !info.Mode().IsRegular() || info.Size() > lint.MaxFileBytes {
			continue // grading says what is wrong with it
		}
		saved, _ := os.ReadFile(s.Path)
		text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
		files = append(files, api.File{Name: s.Path, Content: string(text)})
	}
	found, err := lint.Linter{Glossary: a.glossary, Native: builder.Native}.Check(ctx, files, a.CardLanguage())
	if err != nil && ctx.Err() == nil {
		warn("style is not checked: " + err.Error())
	}
	for i, findings := range found {
		a.findings[files[i].Name] = findings
	}
}

// note adds a result to a run's record.
func (a *adviser) note(run *history.Run, r grading.Result, records config.Records) {
	if !records.History && !records.Stats && a.GlossaryMissingQueue == "" {
		return
	}
	v := grading.Disclosed(r.Verdict)
	run.Add(history.TaskOf(r.Path), filepath.Base(r.Path), v, a.glossary.Kinds(v), a.findings[r.Path])
	if concept := a.glossary.Uncovered(v); concept != "" && (records.History || a.GlossaryMissingQueue != "") {
		a.uncovered = append(a.uncovered, concept)
	}
}

// finish prints the findings that the report had no place for, and queues the errors that have no card.
func (a *adviser) finish(format string, solutions []grading.Solution) {
	if format != "json" {
		out := besideReport(format)
		for _, s := range solutions {
			if findings := a.findings[s.Path]; len(findings) > 0 {
				fmt.Fprint(out, "\n", terminal.StyleFor(out).Findings(findings))
			}
		}
	}
	if len(a.uncovered) == 0 {
		return
	}
	path, err := a.GlossaryMissingQueue, error(nil)
	if path == "" {
		path, err = local.Prepare(project, queueFile)
	}
	if err == nil {
		err = (&glossary.Queue{Path: path}).Add(a.uncovered...)
	}
	if err != nil {
		warn("the errors that have no card were not queued: " + err.Error())
	}
}
