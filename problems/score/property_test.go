package score_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// randomProblem nests groups and lets them need each other freely, so some of what it makes has a cycle.
func randomProblem(random *rand.Rand) *problems.Problem {
	points := func() *float64 {
		if random.IntN(2) == 0 {
			return nil
		}
		return new(float64(random.IntN(4) * 7))
	}
	rule := func() scoring {
		return scoring{Aggregate: score.Aggregates()[random.IntN(7)], Points: points()}
	}
	p := &problems.Problem{Scoring: rule()}
	names := []string{"", "a", "b", "c", "d"}[:1+random.IntN(5)]
	for i, name := range names[1:] {
		group := problems.Group{Name: name, Parent: names[random.IntN(i+1)], Scoring: rule()}
		if random.IntN(3) == 0 {
			group.Needs = []string{names[1+random.IntN(len(names)-1)]}
		}
		p.Groups = append(p.Groups, group)
	}
	for i := range 1 + random.IntN(9) {
		p.Tests = append(p.Tests, problems.Test{Name: strconv.Itoa(i), Group: names[random.IntN(len(names))], Points: points()})
	}
	return p
}

// record also holds Skips to its promises.
func record(t *testing.T, p *problems.Problem, passes []bool) verdict.Verdict {
	sheet, _ := score.NewSheet(p)
	order, promised := sheet.Order(), make([]bool, len(p.Tests))
	if sorted := slices.Compact(slices.Sorted(slices.Values(order))); len(sorted) != len(p.Tests) || len(order) != len(p.Tests) {
		t.Fatalf("the order %v does not have every test once", order)
	}
	for done, test := range order {
		for _, later := range order[done:] {
			promised[later] = promised[later] || sheet.Skips(later)
		}
		c := verdict.Case{Status: verdict.WrongAnswer}
		if passes[test] {
			c.Status = verdict.Accepted
		}
		if got := sheet.Record(test, c, 0, nil); (got.Status == verdict.Skipped) != promised[test] {
			t.Fatalf("test %d is %s, and Skips said %v", test, got.Status, promised[test])
		}
	}
	for _, test := range order {
		if sheet.Skips(test) != promised[test] {
			t.Fatalf("test %d ran before a test that it needs", test)
		}
	}
	return sheet.Verdict()
}

func TestPassingMoreNeverScoresLess(t *testing.T) {
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 4000 {
		p := randomProblem(random)
		if score.Validate(p) != nil {
			continue
		}
		valid++
		passes := make([]bool, len(p.Tests))
		last := record(t, p, passes)
		if last.Score != 0 {
			t.Fatalf("%s gives %s for nothing", describe(p), summary(last))
		}
		for _, test := range random.Perm(len(passes)) {
			passes[test] = true
			v := record(t, p, passes)
			if v.Score < last.Score || v.MaxScore != last.MaxScore || v.Status.Passed() == slices.Contains(passes, false) {
				t.Fatalf("%s with %v gives %s after %s", describe(p), passes, summary(v), summary(last))
			}
			last = v
		}
		if last.Score != last.MaxScore || p.Scoring.Points != nil && last.Score != *p.Scoring.Points {
			t.Fatalf("%s gives %s for everything", describe(p), summary(last))
		}
	}
	if valid < 1000 {
		t.Errorf("only %d problems were valid", valid)
	}
}

func describe(p *problems.Problem) string {
	text, _ := json.Marshal([]any{p.Scoring, p.Groups, p.Tests})
	return string(text)
}
