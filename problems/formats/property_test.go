package formats_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/sandbox"
)

// anyProblem draws problems whose names, order and groups need not agree with any layout of folders.
var anyProblem = rapid.Custom(func(t *rapid.T) *problems.Problem {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	points := func() *float64 { return rapid.Ptr(rapid.Float64Range(0, 100), true).Draw(t, "points") }
	blob := func() *sandbox.Blob { return sandbox.Text(rapid.StringMatching(`[a-c я\n]{0,5}`).Draw(t, "data")) }
	folders := []string{"a", "a/b", "a/b/c", "b", "sample", "sample/x", "группа 1"}

	p := &problems.Problem{ID: "p", Title: "# " + rapid.String().Draw(t, "title")}
	parents := []string{""}
	for _, name := range rapid.SliceOfDistinct(rapid.SampledFrom(folders), rapid.ID).Draw(t, "groups") {
		g := problems.Group{Name: name, Parent: pick("parent", parents...)}
		g.Points, g.Aggregate, g.StopOnFailure = points(), pick("aggregate", "", "all", "min"), rapid.Bool().Draw(t, "stop")
		p.Groups, parents = append(p.Groups, g), append(parents, name)
	}
	groups := append(rapid.SliceOfN(rapid.SampledFrom(parents), 1, 6).Draw(t, "extra"), parents[1:]...)
	for i, group := range rapid.Permutation(groups).Draw(t, "order") {
		folder := pick("folder", group, "")
		if group != "" {
			folder = pick("folder", append(folders, group, group, "")...)
		}
		p.Tests = append(p.Tests, problems.Test{
			Name:  path.Join(folder, fmt.Sprint(pick("prefix", "", "z", "0"), i*7%23)),
			Group: group, Input: blob(), Expected: blob(), Visible: rapid.Bool().Draw(t, "visible"), Points: points(),
			Style:  problems.Style(pick("style", "", "", "code", "auto")),
			Limits: problems.Limits{Time: time.Duration(rapid.IntRange(0, 1).Draw(t, "time")) * time.Second},
		})
	}
	return p
})

func TestAnyProblemSurvivesWriting(t *testing.T) {
	for seed := range 150 {
		roundTrip(t, anyProblem.Example(seed), t.TempDir())
	}
}

func TestWriteMakesNamesThatFilesCanBear(t *testing.T) {
	p := &problems.Problem{ID: "p"}
	for _, name := range []string{"../up", "A", "a", ".hidden", "what?", "x/y", "x-y"} {
		p.Tests = append(p.Tests, problems.Test{Name: name, Expected: sandbox.Text(name)})
	}
	dir := t.TempDir()
	if err := formats.Write(p, dir); err != nil {
		t.Fatal(err)
	}
	back, err := formats.Read(os.DirFS(dir), "p")
	if err != nil {
		t.Fatal(err)
	}
	if len(back.Groups) > 0 || !slices.EqualFunc(p.Tests, back.Tests, func(a, b problems.Test) bool {
		expected, _ := b.Expected.ReadAll()
		return a.Name == string(expected)
	}) {
		t.Errorf("read back as\n%s", describe(back))
	}
}
