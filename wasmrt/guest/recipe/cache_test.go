package recipe

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func TestOnlyWhatChangedIsBuiltAgain(t *testing.T) {
	cache := NewCache(t.TempDir(), io.Discard)
	var built []string
	stage := func(name string, input any, glue string, needs ...*Stage) *Stage {
		return &Stage{
			Name: name, Needs: needs, Inputs: []any{input}, Files: fstest.MapFS{"glue.c": {Data: []byte(glue)}},
			Build: func(context.Context, *Job) error { built = append(built, name); return nil },
		}
	}
	for _, step := range []struct{ flag, glue, want string }{
		{"-O2", "one", "core link"},
		{"-O2", "one", ""},
		{"-O2", "two", "link"},
		{"-O3", "two", "core link"},
	} {
		built = nil
		if _, err := cache.Build(t.Context(), stage("link", nil, step.glue, stage("core", step.flag, ""))); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(built, " "); got != step.want {
			t.Errorf("with %s and %s, built %q, want %q", step.flag, step.glue, got, step.want)
		}
	}
}

func TestCachesInOneFolderBuildAStageOnce(t *testing.T) {
	root := t.TempDir()
	var builds atomic.Int32
	stage := &Stage{Name: "shared", Build: func(context.Context, *Job) error { builds.Add(1); return nil }}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := NewCache(root, io.Discard).Build(t.Context(), stage); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}

func TestAFailedStageIsExplainedAndNotKept(t *testing.T) {
	cache := NewCache(t.TempDir(), io.Discard)
	stage := &Stage{Name: "broken", Build: func(ctx context.Context, job *Job) error {
		return job.Run(ctx, job.Scratch, "go", "no-such-command")
	}}
	if _, err := cache.Build(t.Context(), stage); err == nil || !strings.Contains(err.Error(), "unknown command") {
		t.Errorf("the error does not quote the command's output: %v", err)
	}
	if _, err := cache.Find(stage); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Find: %v", err)
	}
}

func TestADownloadMustHaveItsPinnedHash(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	defer server.Close()
	pinned := fmt.Sprintf("%x", sha256.Sum256([]byte("/right")))
	file := filepath.Join(t.TempDir(), "source.tar")

	err := fetch(t.Context(), server.URL+"/wrong", file, pinned)
	if _, missing := os.Stat(file); err == nil || !strings.Contains(err.Error(), pinned) || missing == nil {
		t.Errorf("other content was kept, or not explained: %v", err)
	}
	err = fetch(t.Context(), server.URL+"/right", file, pinned)
	if content, _ := os.ReadFile(file); err != nil || string(content) != "/right" {
		t.Errorf("got %q, %v", content, err)
	}
}

func TestAnEditMustFindItsText(t *testing.T) {
	dir := t.TempDir()
	if err := WriteFile(filepath.Join(dir, "a.c"), []byte("int a, a;")); err != nil {
		t.Fatal(err)
	}
	err := Apply(dir, []Edit{{"a.c", "a", "b"}, {"a.c", "a", "c"}})
	if content, _ := os.ReadFile(filepath.Join(dir, "a.c")); err == nil || string(content) != "int b, b;" {
		t.Errorf("got %q, %v", content, err)
	}
}
