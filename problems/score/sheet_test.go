package score_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/score"
	"github.com/tryout-judge/tryout/problems/verdict"
)

type (
	scoring = problems.Scoring
	groups  = []problems.Group
)

// judge scores tests written as "group/points:result". A result is a status, a credit, or "=" and a checker's
// points; the group and the points may be left out.
func judge(t *testing.T, whole scoring, all groups, tests string) verdict.Verdict {
	t.Helper()
	p := &problems.Problem{Scoring: whole, Groups: all}
	var results []string
	for i, text := range strings.Fields(tests) {
		test := problems.Test{Name: strconv.Itoa(i + 1)}
		if group, rest, ok := strings.Cut(text, "/"); ok {
			test.Group, text = group, rest
		}
		if points, rest, ok := strings.Cut(text, ":"); ok {
			value, _ := strconv.ParseFloat(points, 64)
			test.Points, text = &value, rest
		}
		p.Tests, results = append(p.Tests, test), append(results, text)
	}
	sheet, err := score.NewSheet(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range sheet.Order() {
		c := verdict.Case{Name: p.Tests[i].Name, Status: verdict.Status(results[i]), TimeMS: float64(i + 1), MemoryKB: int64(100 - i), Message: "why"}
		var points *float64
		credit, err := strconv.ParseFloat(results[i], 64)
		if err == nil {
			c.Status = verdict.Partial
		}
		if status, given, ok := strings.Cut(results[i], "="); ok {
			value, _ := strconv.ParseFloat(given, 64)
			c.Status, points = verdict.Status(status), &value
		}
		sheet.Record(i, c, credit, points)
	}
	return sheet.Verdict()
}

func summary(v verdict.Verdict) string {
	text := fmt.Sprintf("%s %g/%g", v.Status, v.Score, v.MaxScore)
	for _, g := range v.Groups {
		text += fmt.Sprintf(", %s %s %g/%g", g.Name, g.Status, g.Score, g.MaxScore)
	}
	return text
}

func TestScores(t *testing.T) {
	group := func(name, aggregate string, points float64, needs ...string) problems.Group {
		return problems.Group{Name: name, Needs: needs, Scoring: scoring{Aggregate: aggregate, Points: &points}}
	}
	worstError := []verdict.Status{"RE", "MLE", "TLE", "OLE", "WA"}
	const halves = "if @status1 == AC and @status2 == AC; then @total_score = @score1 + @score2; @final_status = AC; " +
		"else @total_score = @score2 / 2 + @earned1; if @status2 == TLE; then @final_status = TLE; fi fi"
	for name, c := range map[string]struct {
		whole       scoring
		groups      groups
		tests, want string
	}{
		"no tests":                    {want: "AC 0/0"},
		"thirds":                      {tests: "AC AC AC", want: "AC 100/100"},
		"first failure":               {tests: "AC 0.5 TLE WA", want: "TLE 37.5/100"},
		"partial credit":              {tests: "AC 0.5", want: "PARTIAL 75/100"},
		"nothing to compare":          {tests: "OK OK", want: "OK 100/100"},
		"weights":                     {tests: "WA 3:AC 7:AC", want: "WA 10/10"},
		"weights scaled":              {scoring{Points: new(100.0)}, nil, "1:WA 3:AC", "WA 75/100"},
		"the rest is shared":          {scoring{Points: new(100.0)}, nil, "40:WA AC WA", "WA 30/100"},
		"all weights zero":            {scoring{Points: new(10.0)}, nil, "0:WA 0:AC", "WA 5/10"},
		"groups share by their tests": {scoring{}, groups{{Name: "a"}, {Name: "b"}}, "a/AC b/AC b/WA b/AC", "WA 75/100, a AC 25/25, b WA 50/75"},
		"min":                         {scoring{Aggregate: "min"}, nil, "10:AC 30:0.25", "PARTIAL 7.5/10"},
		"max":                         {scoring{Aggregate: "max"}, nil, "10:AC 30:WA", "WA 10/30"},
		"avg":                         {scoring{Aggregate: "avg"}, nil, "AC 0.5 WA", "WA 50/100"},
		"min_score":                   {scoring{Aggregate: "min_score", Points: new(40.0)}, nil, "0.75 0.5 AC", "PARTIAL 20/40"},
		"all":                         {scoring{Aggregate: "all"}, nil, "5:AC 5:0.99", "PARTIAL 0/10"},
		"all counts a weightless one": {scoring{Aggregate: "all"}, nil, "5:AC 0:WA", "WA 0/5"},
		"max_time":                    {scoring{Aggregate: "max_time"}, nil, "5:AC 5:AC", "AC 10/10"},
		"dependencies": {
			scoring{}, groups{group("c", "sum", 50, "b"), group("b", "all", 30, "a"), group("a", "all", 15), group("d", "", 5)},
			"c/AC b/AC a/AC a/RE d/AC", "RE 5/100, c SKIPPED 0/50, b SKIPPED 0/30, a RE 0/15, d AC 5/5",
		},
		"samples worth nothing": {scoring{}, groups{group("s", "", 0), {Name: "t"}}, "s/WA t/AC", "WA 100/100, s WA 0/0, t AC 100/100"},
		"stop":                  {scoring{StopOnFailure: true}, nil, "0.5 WA AC SE", "WA 12.5/100"},
		"average up to a stop":  {scoring{StopOnFailure: true, Aggregate: "avg"}, nil, "8:AC 8:WA 8:AC", "WA 4/8"},
		"worst error":           {scoring{Precedence: worstError}, nil, "WA TLE RE AC", "RE 25/100"},
		"reject points":         {scoring{RejectPoints: -1}, nil, "3:AC 3:WA", "WA 2/6"},
		"always accept":         {scoring{Accept: problems.AcceptAlways}, nil, "WA AC", "PARTIAL 50/100"},
		"accepted for nothing":  {scoring{Accept: problems.AcceptAlways}, nil, "TLE WA", "TLE 0/100"},
		"accept any":            {scoring{Accept: problems.AcceptIfAny, Aggregate: "max"}, nil, "WA AC", "AC 100/100"},
		"an excused failure is not the whole's": {
			scoring{}, groups{{Name: "a", Scoring: scoring{Accept: problems.AcceptAlways}}}, "a/1:RE 1:TLE", "TLE 0/2, a RE 0/1",
		},
		"an excused failure beside full marks": {
			scoring{Aggregate: "max"}, groups{{Name: "a", Scoring: scoring{Accept: problems.AcceptAlways}}}, "a/1:RE 9:AC", "AC 9/9, a RE 0/1",
		},
		"a minimum of nothing": {scoring{Aggregate: "min"}, groups{{Name: "a"}}, "0:AC a/5:AC", "AC 0/0, a AC 5/5"},
		"ignore sample": {
			scoring{StopOnFailure: true}, groups{{Name: "s", Unscored: true}, {Name: "t"}}, "s/1:WA t/1:AC", "AC 1/1, s WA 0/0, t AC 1/1",
		},
		"a checker's scores":    {scoring{Best: new(50.0)}, nil, "1:AC=20 1:AC=12.5", "PARTIAL 32.5/50"},
		"a checker's full mark": {tests: "10:PARTIAL=10", want: "AC 10/10"},
		"a checker's low mark":  {tests: "10:PARTIAL=4", want: "PARTIAL 4/10"},
		"SE is no grade":        {scoring{Accept: problems.AcceptAlways}, groups{{Name: "a"}}, "AC a/SE", "SE 0/100, a SE 0/50"},
		"cancelled":             {tests: "AC CANCELLED", want: "CANCELLED 0/100"},
		"script accepts":        {scoring{Aggregate: "min", Script: halves}, nil, "10:AC 31:AC", "AC 41/41"},
		"script's own status":   {scoring{Script: halves}, nil, "10:0.5 31:TLE", "TLE 20/41"},
		"script's default":      {scoring{Script: halves}, nil, "10:RE 31:AC", "WA 15/41"},
		"script fails":          {scoring{Script: "@total_score = 1 / @nothing;"}, nil, "AC", "SE 0/100"},
		"script over groups": {
			scoring{Script: "@total_score = @score0 + 10*@score1 + 1000*@status2 + 10000*@status0;"},
			groups{group("a", "", 4), group("b", "", 9, "a")}, "a/AC a/WA b/AC 3:AC 5:MLE", "WA 40023/21, a WA 2/4, b SKIPPED 0/9",
		},
		"a script does not excuse a dependency": {
			scoring{},
			groups{
				{Name: "a", Scoring: scoring{Script: "@total_score = 5; @final_status = AC;"}},
				{Name: "b", Needs: []string{"a"}, Scoring: scoring{Script: "@total_score = 5;"}},
			},
			"a/5:WA b/5:AC", "WA 5/10, a AC 5/5, b SKIPPED 0/5",
		},
	} {
		if got := summary(judge(t, c.whole, c.groups, c.tests)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestVerdictDetails(t *testing.T) {
	v := judge(t, scoring{}, groups{{Name: "a"}, {Name: "b", Needs: []string{"a"}}, {Name: "empty"}}, "b/AC a/AC a/0.5 AC")
	want := []verdict.Case{
		{Name: "2", Status: "AC", Score: 25, MaxScore: 25, TimeMS: 2, MemoryKB: 99, Message: "why"},
		{Name: "3", Status: "PARTIAL", Score: 12.5, MaxScore: 25, TimeMS: 3, MemoryKB: 98, Message: "why"},
		{Name: "1", Status: "SKIPPED", MaxScore: 25},
		{Name: "4", Status: "AC", Score: 25, MaxScore: 25, TimeMS: 4, MemoryKB: 97, Message: "why"},
	}
	if fmt.Sprint(v.Cases) != fmt.Sprint(want) || v.Status != "PARTIAL" || v.Passed != 2 || v.Total != 4 || v.TimeMS != 4 || v.MemoryKB != 99 || len(v.Groups) != 2 {
		t.Errorf("got %+v", v)
	}
	if v := judge(t, scoring{}, nil, "AC SE"); v.Message != "test 2: why" {
		t.Errorf("an SE says %q", v.Message)
	}
	if v := judge(t, scoring{Script: "@final_time = @time1 + @time2;"}, nil, "AC AC"); v.TimeMS != 3 || v.MemoryKB != 100 {
		t.Errorf("a script that sets only the time gives %+v", v)
	}
}

func TestValidate(t *testing.T) {
	for want, all := range map[string]groups{
		"cycle: a → b → c → a":                      {{Name: "a", Needs: []string{"b"}}, {Name: "b", Needs: []string{"c"}}, {Name: "c", Needs: []string{"a"}}},
		"cycle: a → a":                              {{Name: "a", Needs: []string{"a"}}},
		"cycle: a → in → a":                         {{Name: "a"}, {Name: "in", Parent: "a", Needs: []string{"a"}}},
		"cycle: a → up → a":                         {{Name: "a", Parent: "up"}, {Name: "up", Parent: "a"}},
		`group a needs "z", which is not a group`:   {{Name: "a", Needs: []string{"z"}}},
		`group a lies in "z"`:                       {{Name: "a", Parent: "z"}},
		`test 1 lies in "a"`:                        {},
		"two groups are named a":                    {{Name: "a"}, {Name: "a"}},
		`group a: unknown aggregate "total"`:        {{Name: "a", Scoring: scoring{Aggregate: "total"}}},
		"custom needs a scoring script":             {{Name: "a", Scoring: scoring{Aggregate: "custom", Script: "\n"}}},
		"group a: scoring script: line 2, column 1": {{Name: "a", Scoring: scoring{Script: "\n?"}}},
		"NaN points":                                {{Name: "a", Scoring: scoring{Points: new(math.NaN())}}},
		"group b: it is worth points but has no te": {{Name: "a"}, {Name: "b", Scoring: scoring{Points: new(5.0)}}},
	} {
		err := score.Validate(&problems.Problem{Groups: all, Tests: []problems.Test{{Name: "1", Group: "a"}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	warnings := score.Warnings(&problems.Problem{
		Groups: groups{{Name: "a", Scoring: scoring{Script: "@half = @score2 / 2; @total_score = @half + @score1;"}}},
		Tests:  []problems.Test{{}, {Group: "a"}},
	})
	if !slices.EqualFunc(warnings, []string{"reads @score1,", "never sets @final_status"}, strings.Contains) {
		t.Errorf("got %q", warnings)
	}
}
