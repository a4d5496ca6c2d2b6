package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func explain(c client, query string, failed verdict.Case) []api.Card {
	c.T.Helper()
	return call[api.Cards](c, "POST explanations"+query, api.Failure{Case: &failed}).Cards
}

func firstCase(c client, code string) verdict.Case {
	c.T.Helper()
	return call[api.Run](c, "POST runs?wait=true", python(code, "")).Result.Cases[0]
}

func mistakes(cards []api.Mistake) (list []string) {
	for _, m := range cards {
		list = append(list, fmt.Sprint(m.Key, " ", m.Status, " ", m.Hits))
	}
	return list
}

func TestCardsAndTheQueueOfMissingOnes(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "cards.json")
	check(t, os.WriteFile(store, []byte(`[{"id": "BufferError", "title": "Ours", "summary": "See lecture 3"}]`), 0o600))
	s := start(t, "--glossary-store", store)
	root := s.Root()
	ann, bo := root.Enrol("ann", api.RoleUser), root.Enrol("bo", api.RoleUser)

	equal(t, "the card", explain(s.Client, "?lang=zh", firstCase(ann, "int('3 4')"))[0].Title, "一行里有多个数")
	equal(t, "the instructor's card", explain(ann, "", firstCase(ann, "raise BufferError"))[0].Summary, "See lecture 3")
	equal(t, "the cards for a success", explain(ann, "", firstCase(ann, "pass")), []api.Card{})
	equal(t, "the card found", call[api.Cards](s.Client, "GET cards?q=lecture", nil).Cards[0].Title, "Ours")

	blocked, noData := firstCase(ann, "raise BlockingIOError('hunter2')"), firstCase(ann, "import statistics; statistics.mean([])")
	for range 3 { // one student counts once
		explain(ann, "", blocked)
	}
	explain(ann, "", noData)
	explain(bo, "", noData)
	explain(bo, "", firstCase(bo, "class Hunter2(Exception): pass\nraise Hunter2"))
	var queue []string
	for _, m := range call[api.MissingCards](root, "GET missing-cards", nil).Missing {
		queue = append(queue, fmt.Sprint(m.Concept, " ", m.Count))
	}
	equal(t, "the queue", queue, []string{"statistics.StatisticsError 2", "BlockingIOError 1"})
}

func TestLint(t *testing.T) {
	t.Parallel()
	s := bare(t, "--runs-per-minute=2")
	source := api.Source{Language: "py", Files: []api.File{{Name: "data.txt", Content: "x=1"}, {Name: "lib/a.py", Content: "x = 1\nimport os\n"}}}
	answer := call[api.LintFindings](s.Client, "POST lint?lang=ru", source)
	var found []string
	for _, f := range answer.Findings {
		found = append(found, fmt.Sprint(f.File, ":", f.Line, " ", f.Title))
	}
	equal(t, "findings", found, []string{"lib/a.py:2 Импорт ниже другого кода", "lib/a.py:2 Неиспользуемый импорт"})

	s.Do("POST lint", api.Source{Language: "python", Code: strings.Repeat("#", 200<<10)}).Refused(413, "source_too_large", "128 KiB")
	s.Do("POST lint", source).OK()
	s.Do("POST lint", source).Refused(429, "rate_limited")
	s.Do("POST runs?wait=true", python("pass", "")).OK() // runs have an allowance of their own

	equal(t, "available with --no-lint", call[api.LintFindings](bare(t, "--no-lint").Client, "POST lint", source).Available, false)
}

func TestInsightsOfAStudentAndOfTheClass(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	teacher, ann, bo := root.Enrol("teacher", api.RoleTeacher), root.Enrol("ann", api.RoleUser), root.Enrol("bo", api.RoleUser)
	teacher.Publish("sum", 2)
	root.Publish("other", 1)
	const oneNumber, untidy = "print(int(input()))\n", "a,b = map(int, input().split())\nprint(a + b)\n"
	for _, code := range []string{oneNumber, oneNumber, untidy} {
		ann.Submit("sum", code)
	}
	for _, code := range []string{"print(\n", oneNumber, oneNumber} {
		bo.Submit("sum", code)
	}
	bo.Submit("other", "print(undefined)\n")
	teacher.Submit("sum", "print(1 / 0)\n")

	own := call[api.Insights](ann, "GET insights", nil)
	equal(t, "ann's mistakes", mistakes(own.Cards), []string{"runtime-error:ValueError fading 2", "E231 watch 1"})
	equal(t, "ann's attempts", own.Tasks[0].Attempts, 3)
	equal(t, "a title", own.Cards[1].Title, "No space after a comma or a colon")

	const table = `| runtime-error:ValueError | 2 | 1 | 4 | Several numbers on one line |
| compile-error:py-brackets | 1 | 0 | 1 | Brackets do not pair up |
| E231 | 1 | 0 | 1 | No space after a comma or a colon |

| Task |`
	if page := string(teacher.Do("GET class-insights/export", nil).OK().Body); !strings.Contains(page, "|---|\n"+table) {
		t.Error(page)
	}
	equal(t, "the runs that an admin counts", call[api.ClassInsights](root, "GET class-insights", nil).TotalRuns, 7)
	equal(t, "the students of a colleague", call[api.ClassInsights](root.Enrol("new", api.RoleTeacher), "GET class-insights", nil).Students, []api.StudentProgress{})
	ann.Do("GET insights/export?format=pdf", nil).Refused(400, "invalid_request", "md or html")

	// What was noted follows the verdict in force.
	teacher.Do("POST problems/sum/tests", api.NewTests{Tests: []api.NewTest{{Test: api.Test{Input: "1 1\n", Expected: "3\n"}}}}).OK()
	teacher.Do("POST problems/sum/rejudge", nil).OK()
	eventually(t, "the rejudged mistake", func() bool {
		return strings.Contains(fmt.Sprint(mistakes(call[api.Insights](ann, "GET insights", nil).Cards)), "wrong-answer watch")
	})
}
