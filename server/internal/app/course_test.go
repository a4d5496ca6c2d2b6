package app_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestACourseShowsItsTestsOnlyWhileAskedTo(t *testing.T) {
	course, data := t.TempDir(), filepath.Join(t.TempDir(), "data")
	servertest.Check(t, os.CopyFS(course, fstest.MapFS{
		"lesson/01/task1_1.py":   {Data: []byte("print(3)")},
		"lesson/01/tests/1":      {Data: []byte("1 2")},
		"lesson/01/tests/1.clue": {Data: []byte("3")},
	}))
	for i, flag := range []string{"--show-tests=true", "--show-tests=false"} {
		s := servertest.Start(t, "--data", data, "--problems", course, flag)
		if p := servertest.Call[api.Problem](s.Client, "GET problems/01", nil); len(p.Tests) != 1-i {
			t.Errorf("%s: a visitor sees %d tests", flag, len(p.Tests))
		}
		s.Stop()
	}
	if ignored, _ := os.ReadFile(filepath.Join(data, ".gitignore")); string(ignored) != "*\n" {
		t.Errorf("git is told to ignore %q of the data folder", ignored)
	}
}
