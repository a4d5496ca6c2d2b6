//go:build unix

package recipe

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func scripted(t *testing.T, script string, tools ...Tool) Asset {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return Asset{Name: "the thing", Tools: tools, Stage: &Stage{Name: "thing", Build: func(ctx context.Context, job *Job) error {
		return job.Run(ctx, job.Out, "sh", "-c", script)
	}}}
}

func TestAnAssetIsBuiltOnceWithProgress(t *testing.T) {
	asset := scripted(t, "echo whole >result", Tool{Program: "sh"})
	if _, err := asset.Open(); !errors.Is(err, ErrNotBuilt) {
		t.Fatalf("before the build: %v", err)
	}
	var first, second strings.Builder
	for _, progress := range []io.Writer{&first, &second} {
		if _, err := asset.Build(t.Context(), progress); err != nil {
			t.Fatal(err)
		}
	}
	if !strings.Contains(first.String(), "in 2 steps") || !strings.Contains(first.String(), "1 to go") || second.Len() > 0 {
		t.Errorf("first said %q, and then %q", &first, &second)
	}
	wantResult(t, asset, "whole\n")
}

func wantResult(t *testing.T, asset Asset, want string) {
	t.Helper()
	files, err := asset.Open()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(files, "result"); string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEveryMissingToolIsNamedBeforeAnyWork(t *testing.T) {
	asset := scripted(t, "true", Tool{"no-such-one", "first"}, Tool{"sh", "dash"}, Tool{"/no/such/*.a", "second"})
	var progress strings.Builder
	_, err := asset.Build(t.Context(), &progress)
	if err == nil || progress.Len() > 0 {
		t.Fatalf("%v, after %q", err, &progress)
	}
	for _, want := range []string{"no-such-one, /no/such/*.a", "apt-get install first second`"} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%q lacks %q", err, want)
		}
	}
}

// The grandchild of the first build would hold up the second for a minute, if it survived.
func TestAnInterruptedBuildLeavesNothingRunningAndIsRedone(t *testing.T) {
	started := filepath.Join(t.TempDir(), "started")
	t.Setenv("STARTED", started)
	asset := scripted(t, `echo part >>result; [ -e "$STARTED" ] || { sleep 60 & : >"$STARTED"; wait; }`)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for _, err := os.Stat(started); err != nil && ctx.Err() == nil; _, err = os.Stat(started) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if _, err := asset.Build(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, err := asset.Open(); !errors.Is(err, ErrNotBuilt) {
		t.Fatalf("after the interruption: %v", err)
	}
	again, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if _, err := asset.Build(again, io.Discard); err != nil {
		t.Fatal(err)
	}
	wantResult(t, asset, "part\n")
}

func TestABuildWaitsForTheOrphansOfTheLast(t *testing.T) {
	t.Setenv("STARTED", filepath.Join(t.TempDir(), "started"))
	asset := scripted(t, `if [ -e "$STARTED" ]; then cat "$STARTED" >result; exit; fi
		: >"$STARTED"; { sleep 0.3; echo ended >"$STARTED"; } & exit 1`)
	if _, err := asset.Build(t.Context(), io.Discard); err == nil {
		t.Fatal("the first build did not fail")
	}
	if _, err := asset.Build(t.Context(), io.Discard); err != nil {
		t.Fatal(err)
	}
	wantResult(t, asset, "ended\n")
}
