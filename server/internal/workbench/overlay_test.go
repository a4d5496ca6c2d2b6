package workbench

import (
	"io/fs"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestOverlay(t *testing.T) {
	saved := fstest.MapFS{}
	for _, name := range []string{"kept", "changed", "gone", "a/kept", "b/gone", "b/c/gone"} {
		saved[name] = &fstest.MapFile{Data: []byte("old")}
	}
	edit := api.Edit{Delete: []string{"gone", "b"}}
	for _, name := range []string{"changed", "a/new", "b/new", "d/e/new"} {
		edit.Write = append(edit.Write, api.ProblemFile{Name: name, Content: "new"})
	}
	files, err := newOverlay(saved, edit)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		got[name] = string(content)
		return err
	})
	want := map[string]string{"kept": "old", "a/kept": "old", "changed": "new", "a/new": "new", "b/new": "new", "d/e/new": "new"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	if _, err := files.Open("b/c/gone"); err == nil {
		t.Error("a file in a deleted folder opens")
	}
	if _, err := newOverlay(saved, api.Edit{Write: []api.ProblemFile{{Name: "../x"}}}); err == nil {
		t.Error("a name outside the folder is taken")
	}
}
