package recipe

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOnlyWhatIsOldAndUnusedIsPruned(t *testing.T) {
	root := t.TempDir()
	cache := NewCache(root, io.Discard)
	stage := func(name string, err error, needs ...*Stage) *Stage {
		s := &Stage{Name: name, Needs: needs, Build: func(context.Context, *Job) error { return err }}
		if _, got := cache.Build(t.Context(), s); !errors.Is(got, err) {
			t.Fatal(got)
		}
		return s
	}
	stage("forgotten", nil)
	stage("failed", io.EOF)
	found, kept, busy := stage("found", nil, stage("spent", nil)), stage("kept", nil, stage("needed", nil)), stage("busy", nil)
	busyDir, _ := cache.Find(busy)
	err := os.Mkdir(filepath.Join(root, downloads), 0o755)
	for _, name := range []string{"stranger", downloads + "/old.tar", downloads + "/old.tar" + lockSuffix} {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, name), nil, 0o644))
	}
	for _, path := range contents(root) {
		err = errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().Add(-unusedLife-time.Hour)))
	}
	unlock, lockErr := cache.lock(t.Context(), busyDir+lockSuffix, "busy")
	if err := errors.Join(err, lockErr); err != nil {
		t.Fatal(err)
	}
	defer unlock()

	stage("new", nil)
	cache.keep(kept)
	if _, err := cache.Find(found); err != nil {
		t.Fatal(err)
	}
	if err := cache.prune(time.Now().Add(-unusedLife)); err != nil {
		t.Fatal(err)
	}
	var left []string
	for _, path := range contents(root) {
		name, _, _ := strings.Cut(filepath.Base(path), "-")
		left = append(left, name)
	}
	if got := strings.Join(slices.Compact(left), " "); got != "busy downloads found kept needed new stranger" {
		t.Errorf("left %s", got)
	}
}

func contents(root string) []string {
	stages, _ := filepath.Glob(filepath.Join(root, "*"))
	files, _ := filepath.Glob(filepath.Join(root, downloads, "*"))
	return append(stages, files...)
}
