package insights_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/insights"
)

var usual = insights.Rule{Window: 10, Threshold: 2, Streak: 3}

// learner reads a history of one task, oldest first and a minute apart: x is a run with a timeout, and a dot is green.
func learner(name, pattern string) insights.Learner {
	l := insights.Learner{Person: api.Person{Username: name}, Runs: make([][]string, len(pattern))}
	for i, mark := range pattern {
		l.Attempts = append(l.Attempts, insights.Attempt{Task: "sum", At: time.Unix(int64(60*i), 0), Green: mark == '.'})
		if mark == 'x' {
			l.Runs[i] = []string{"timeout", "timeout"} // twice in a run is one hit
		}
	}
	return l
}

func TestTheRule(t *testing.T) {
	for _, test := range []struct {
		n, t, k int
		runs    string
		want    api.MistakeStatus
		hits    int
	}{
		{10, 2, 3, "", "", 0},
		{10, 2, 3, "...", "", 0},
		{10, 2, 3, "x..........", "", 0}, // it has left the window
		{10, 2, 3, "x", "watch", 1},
		{10, 2, 3, "x..", "watch", 1},
		{10, 2, 3, "x.........x", "watch", 1},
		{10, 2, 3, "x.x", "active", 2},
		{10, 2, 3, "x........x", "active", 2},
		{10, 2, 3, "xx...x", "active", 3}, // back from the archive
		{10, 2, 3, "x.x.", "fading", 2},
		{10, 2, 3, "x.x..", "fading", 2},
		{10, 2, 3, "x...", "archived", 1},
		{10, 2, 3, "xxxx...", "archived", 4},
		{3, 2, 3, "xx..", "watch", 1},
		{3, 2, 3, "xx...", "", 0}, // K is N, so nothing is ever archived
		{10, 1, 3, "x", "active", 1},
		{10, 3, 3, "xx", "watch", 2},
		{10, 2, 1, "xx.", "archived", 2},
		{10, 2, 5, "xx....", "fading", 2},
	} {
		var got api.Mistake
		for _, card := range (insights.Rule{Window: test.n, Threshold: test.t, Streak: test.k}).Cards(learner("", test.runs).Runs) {
			got = card
		}
		if got.Status != test.want || got.Hits != test.hits {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestFailuresComeBeforeLintRules(t *testing.T) {
	var got []string
	for _, card := range usual.Cards([][]string{{"W291", "wrong-answer", "E501", "timeout"}}) {
		got = append(got, card.Key+" "+string(card.Category))
	}
	if want := "[timeout failure wrong-answer failure E501 lint W291 lint]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestACauseIsNamedIfMostRunsHadIt(t *testing.T) {
	for runs, want := range map[string]string{"e/a": "a", "e/a e/b": "", "e/a e e/a": "a", "e/a e e": ""} {
		var kinds [][]string
		for kind := range strings.FieldsSeq(runs) {
			kinds = append(kinds, []string{kind})
		}
		if cards := usual.Cards(kinds); len(cards) != 1 || cards[0].Key != "e" || cards[0].Hits != len(kinds) || cards[0].CauseID != want {
			t.Errorf("%s gives %+v", runs, cards)
		}
	}
}

func TestProgressCountsUpToTheFirstGreenAndKeepsNamesAsText(t *testing.T) {
	r := insights.Report{Insights: usual.Of([]insights.Attempt{
		{Task: "a", At: time.Unix(0, 0)},
		{Task: "<b>|__x__", At: time.Unix(5, 0)},
		{Task: "a", At: time.Unix(90, 0), Green: true},
		{Task: "a", At: time.Unix(200, 0)},
	}, nil)}
	if page := string(r.Document().Export("md")); !strings.Contains(page, "| a | yes | 2 | 1m30s | 3 |") || r.SolvedTasks != 1 {
		t.Error(page)
	}
	if page := string(r.Document().Export("html")); !strings.Contains(page, "<td>&lt;b&gt;|__x__</td>") {
		t.Error(page)
	}
}

func TestAClass(t *testing.T) {
	class := usual.OfClass([]insights.Learner{learner("ann", "."), learner("bo", "xxx..........."), learner("cy", "xx")})
	const want = `# Progress of the class

Students: 3. Runs: 17.

| Mistake | Students | Active for | Runs | Card |
|---|---|---|---|---|
| timeout | 2 | 1 | 5 |  |

| Task | Tried by | Solved by | Median attempts | Median time to first green |
|---|---|---|---|---|
| sum | 3 | 2 | 2.5 | 1m30s |

| Student | Tasks tried | Solved | Runs | Active mistakes |
|---|---|---|---|---|
| cy | 1 | 0 | 2 | timeout |
| ann | 1 | 1 | 1 |  |
| bo | 1 | 1 | 14 |  |
`
	if got := string(insights.ClassDocument(class).Export("md")); got != want {
		t.Error(got)
	}
}
