package catalog

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

const (
	visibleFolder = "samples"
	hiddenFolder  = "tests"
)

// AddTests saves a batch of tests as a new revision.
func (c *Catalog) AddTests(caller auth.Caller, id string, batch api.NewTests) (api.Workspace, error) {
	if err := c.checkCount(2 * len(batch.Tests)); err != nil {
		return api.Workspace{}, err
	}
	return c.revise(caller, id, func(_ Entry, draft folder) error { return draft.addTests(batch.Tests) })
}

// AddTestFiles saves files such as 7.in and 7.out, or a ZIP of them, as a new revision.
func (c *Catalog) AddTestFiles(caller auth.Caller, id string, visible bool, upload Upload) (w api.Workspace, err error) {
	if _, err := c.Taught(caller, id); err != nil {
		return w, err
	}
	err = c.withScratch(func(scratch folder) error {
		received := folder(scratch.path("received"))
		if err := c.receive(upload, scratch, received); err != nil {
			return err
		}
		halves, err := received.testFiles()
		if err != nil {
			return err
		}
		w, err = c.revise(caller, id, func(_ Entry, draft folder) error {
			tests := folder(draft.path(testFolder(visible)))
			for place, name := range halves {
				if err := tests.link(place, received.path(name)); err != nil {
					return invalid(err)
				}
			}
			return nil
		})
		return err
	})
	return w, err
}

// testFiles maps places among the tests to the uploaded files that go there. Each replaces the same half of the same test.
func (f folder) testFiles() (map[string]string, error) {
	files, err := f.files()
	places := map[string]string{}
	for _, file := range files {
		if strings.HasPrefix(path.Base(file.Name), ".") {
			continue // what a file manager left
		}
		extension := path.Ext(file.Name)
		half, ok := map[string]string{".in": ".in", ".out": ".out", ".ans": ".out"}[strings.ToLower(extension)]
		if !ok {
			return nil, api.Invalid("invalid_files", "%.200s is not half of a test: those end in .in, .out or .ans.", file.Name)
		}
		place := strings.TrimSuffix(strings.TrimPrefix(file.Name, hiddenFolder+"/"), extension) + half
		if other, taken := places[place]; taken {
			return nil, api.Invalid("invalid_files", "%.200s and %.200s are the same half of one test: send only one.", other, file.Name)
		}
		places[place] = file.Name
	}
	return places, err
}

func testFolder(visible bool) string {
	if visible {
		return visibleFolder
	}
	return hiddenFolder
}

func (f folder) addTests(tests []api.NewTest) error {
	// Named tests go first, so that no number is given out which one of them is about to take.
	named := slices.DeleteFunc(slices.Clone(tests), func(t api.NewTest) bool { return t.Name == "" })
	if err := f.writeTests(named); err != nil {
		return err
	}
	unnamed := slices.DeleteFunc(slices.Clone(tests), func(t api.NewTest) bool { return t.Name != "" })
	last := map[bool]int{true: f.highestNumber(visibleFolder), false: f.highestNumber(hiddenFolder)}
	for i, test := range unnamed {
		last[test.Visible]++
		unnamed[i].Name = strconv.Itoa(last[test.Visible])
	}
	return f.writeTests(unnamed)
}

func (f folder) writeTests(tests []api.NewTest) error {
	var files []api.ProblemFile
	for _, test := range tests {
		stem := testFolder(test.Visible) + "/" + test.Name
		files = append(files, api.ProblemFile{Name: stem + ".in", Content: test.Input}, api.ProblemFile{Name: stem + ".out", Content: test.Expected})
	}
	return f.writeAll(files)
}

func (f folder) highestNumber(dir string) (highest int) {
	entries, _ := os.ReadDir(f.path(dir)) // a folder that is not there has no tests
	for _, entry := range entries {
		if number, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), path.Ext(entry.Name()))); err == nil {
			highest = max(highest, number)
		}
	}
	return highest
}
