package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/stats"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

type statsCommand struct {
	Output string `env:"-" enum:"text,json" default:"text" help:"text or json."`
}

func (c statsCommand) Run() error {
	s, err := stats.Summarise(project)
	if err != nil {
		return err
	}
	if s.Skipped > 0 {
		warn(fmt.Sprint("damaged lines skipped: ", s.Skipped))
	}
	switch {
	case c.Output == "json":
		return json.NewEncoder(os.Stdout).Encode(s)
	case s.TotalRuns == 0:
		fmt.Println("No runs are recorded in this folder: grade with --stats.")
	default:
		fmt.Print(terminal.Table([][]string{
			{"Runs", fmt.Sprint(s.TotalRuns)}, {"By mode", counts(s.ByMode)}, {"By system", counts(s.ByOS)},
			{"Verdicts", counts(s.VerdictTotals)}, {"Total time", terminal.Time(s.TotalTime * 1000)},
		}))
	}
	return nil
}

func counts[K cmp.Ordered](byKey map[K]int) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		parts = append(parts, fmt.Sprintf("%v: %d", key, byKey[key]))
	}
	return terminal.Plain(strings.Join(parts, ", "))
}
