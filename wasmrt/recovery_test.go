package wasmrt_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tryout-judge/tryout/wasmrt"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestRunsOutliveTheirWorker(t *testing.T) {
	runner := wasmtest.Runner(t)
	waiting := start(t, runner, python("print('Hello,', input('First: '), input('Last: '))"))
	waiting.enter("Ada")
	waiting.await("Last: ")
	running := start(t, runner, python("print('counting')\nsum(range(10_000_000))\nprint(input())"))
	running.await("counting\n")

	if err := runner.Worker().Kill(); err != nil {
		t.Fatal(err)
	}
	waiting.enter("Lovelace")
	waiting.expect("First: Last: Hello, Ada Lovelace\n")
	running.enter("counted")
	running.expect("counting\ncounted\n")
	expect(t, runner, python("print(1)"), "1\n")
}

func runnerWithCache(t *testing.T, dir string) *wasmrt.Runner {
	options := wasmtest.Options()
	options.CacheDir = dir
	runner, err := wasmrt.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runner.Close() })
	return runner
}

func TestASharedCacheIsBuiltAndMended(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	together := func() {
		var runs sync.WaitGroup
		for range 3 {
			runs.Go(func() {
				runner := runnerWithCache(t, dir)
				defer runner.Close()
				if result, err := runner.Run(t.Context(), node("process.exit(6 * 7)")); err != nil || result.ExitCode != 42 {
					t.Errorf("got %+v, %v", result, err)
				}
			})
		}
		runs.Wait()
	}
	together()
	snapshots, _ := filepath.Glob(filepath.Join(dir, "*", "memory"))
	if len(snapshots) != 1 {
		t.Fatalf("the cache has %q", snapshots)
	}
	if err := os.Truncate(snapshots[0], 1<<16); err != nil {
		t.Fatal(err)
	}
	together()
}

func TestAnUnusableCacheIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "in-the-way")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := runnerWithCache(t, file).Warm(t.Context(), "node"); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v", err)
	}
}
