package config

import (
	"cmp"
	"os"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/insights"
)

// Glossary says where an instructor's cards are, and where the errors go that have none.
type Glossary struct {
	GlossaryStore        string `group:"Explanations" type:"path" found:"inside" placeholder:"PATH" help:"A JSON file of your own cards, or a folder of them, in stepik-grader's format."`
	GlossaryMissingQueue string `group:"Explanations" type:"path" found:"inside" placeholder:"FILE" help:"The file that counts the errors with no card (default: beside the history, or in a server's data)."`
}

// Linting says whether ruff checks the style of Python.
type Linting struct {
	Lint *bool `group:"Explanations" negatable:"" found:"ok" help:"Show ruff's findings on Python, if it is installed (default: only on a server)."`
}

// Reading holds the language of the cards in a terminal.
type Reading struct {
	Lang string `group:"Explanations" enum:",en,ru,zh" default:"" found:"ok" placeholder:"en|ru|zh" help:"The language of the cards (default: the locale's)."`
}

// CardLanguage is the setting, or else the language that the locale's variables name.
func (r Reading) CardLanguage() string {
	language, _, _ := strings.Cut(cmp.Or(r.Lang, os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), "_")
	return language
}

// Explaining holds the settings of a command that shows cards for failures.
type Explaining struct {
	Explain bool `group:"Explanations" negatable:"" default:"true" found:"ok" help:"Follow a failure with a card that explains it."`
	Reading
}

// Rule puts the settings as the insights take them.
func (i Insights) Rule() insights.Rule {
	return insights.Rule{Window: i.InsightsWindow, Threshold: i.InsightsThreshold, Streak: i.InsightsStreak}
}
