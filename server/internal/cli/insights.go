package cli

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/insights"
	"github.com/tryout-judge/tryout/server/internal/local"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type insightsCommand struct {
	Output string `env:"-" enum:"text,json" default:"text" help:"text or json."`
	Export string `env:"-" enum:",md,html" default:"" placeholder:"md|html" help:"Write the report to grader-progress.md or .html."`

	config.Insights
	config.Reading
	config.Glossary
}

func (c insightsCommand) Run() error {
	report := insights.Report{Insights: c.Rule().Of(nil, nil)}
	if history.Exists(project) {
		err := withHistory(func(h *history.History) (err error) {
			report, err = h.Report(c.Rule())
			return err
		})
		if err != nil {
			return err
		}
	}
	g := loadGlossary(c.Glossary)
	for i := range report.Cards {
		g.Name(&report.Cards[i].MistakeKind, c.CardLanguage())
	}
	switch {
	case c.Output == "json" && c.Export == "":
		return json.NewEncoder(os.Stdout).Encode(report)
	case report.TotalRuns == 0:
		fmt.Println("No runs are recorded in this folder: grade with --history.")
		return nil
	case c.Export != "":
		return c.export(report)
	}
	style := terminal.StyleFor(os.Stdout)
	if cards := report.CardTable(); len(cards.Rows) > 0 {
		fmt.Println(style.Sheet(cards))
	} else {
		fmt.Print("No recent mistakes.\n\n")
	}
	fmt.Println(style.Sheet(report.TaskTable()))
	fmt.Println(style.Strong(report.Headline()))
	return nil
}

func (c insightsCommand) export(report insights.Report) error {
	name := "grader-progress." + c.Export
	if err := local.Replace(name, report.Document().Export(c.Export)); err != nil {
		return err
	}
	fmt.Println("Wrote", name)
	return nil
}
