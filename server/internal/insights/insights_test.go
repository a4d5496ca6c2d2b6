package insights_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/insights"
)

func TestCards(t *testing.T) {
	for pattern, want := range map[string]insights.Status{
		"": "", "...": "", "x..........": "",
		"x": insights.Watch, "x..": insights.Watch, "x.........x": insights.Watch,
		"x.x": insights.Active, "x........x": insights.Active,
		"x.x.": insights.Fading, "x.x..": insights.Fading,
		"x...": insights.Archived, "xxxx...": insights.Archived,
	} {
		runs := make([][]string, len(pattern))
		for i := range runs {
			if pattern[i] == 'x' {
				runs[i] = []string{"timeout", "timeout"} // twice in a run is one hit
			}
		}
		var got insights.Status
		for _, card := range (insights.Rule{Window: 10, Threshold: 2, Streak: 3}).Cards(runs) {
			got = card.Status
		}
		if got != want {
			t.Errorf("%q is %q, want %q", pattern, got, want)
		}
	}
}

func TestKind(t *testing.T) {
	crash := func(stderr string) verdict.Case { return verdict.Case{Status: verdict.RuntimeError, Stderr: stderr} }
	for want, c := range map[string]verdict.Case{
		"":                                  {Status: verdict.Accepted},
		"output-format":                     {Status: verdict.WrongAnswer, Stdout: " YES  1\n", Expected: "yes 1"},
		"wrong-answer":                      {Status: verdict.WrongAnswer, Stdout: "a\n\nb", Expected: "a\nb"},
		"runtime-error":                     crash("Segmentation fault"),
		"runtime-error:JSONDecodeError":     crash("KeyError: 1\n\nDuring handling\njson.decoder.JSONDecodeError: bad\n"),
		"runtime-error:ArithmeticException": crash("Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat Main.main"),
	} {
		if got := insights.Kind(c); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressCountsUpToTheFirstGreenAndKeepsNamesAsText(t *testing.T) {
	var r insights.Report
	r.SetTasks([]insights.Attempt{
		{Task: "a", At: time.Unix(0, 0)},
		{Task: "<b>|__x__", At: time.Unix(5, 0)},
		{Task: "a", At: time.Unix(90, 0), Green: true},
		{Task: "a", At: time.Unix(200, 0)},
	})
	if page := string(r.Markdown()); !strings.Contains(page, "| a | yes | 2 | 1m30s | 3 |") || r.SolvedTasks != 1 {
		t.Error(page)
	}
	if page := string(r.HTML()); !strings.Contains(page, "<td>&lt;b&gt;|__x__</td>") {
		t.Error(page)
	}
}
