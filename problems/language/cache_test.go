package language

import (
	"context"
	"errors"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

func TestTheCacheCompilesOnceAndForgetsTheOldest(t *testing.T) {
	c := newCache(2 * entryOverhead)
	var compiled atomic.Int32
	get := func(k byte) {
		_, _ = c.get(t.Context(), key{k}, func() (compilation, error) {
			compiled.Add(1)
			return compilation{}, nil
		})
	}
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() { get(1) })
	}
	callers.Wait()
	for i, step := range []struct{ key, compiled int32 }{{1, 1}, {2, 2}, {1, 2}, {3, 3}, {1, 3}, {2, 4}} {
		if get(byte(step.key)); compiled.Load() != step.compiled {
			t.Fatalf("step %d: %d compilations, want %d", i, compiled.Load(), step.compiled)
		}
	}
}

func TestTheCacheDropsWhatWasAskedForOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCache(cacheBytes)
		compiles := func(k byte) (compiled bool) {
			_, _ = c.get(t.Context(), key{k}, func() (compilation, error) {
				compiled = true
				return compilation{}, nil
			})
			return compiled
		}
		_, _ = compiles(1), compiles(2)
		time.Sleep(trialTime - time.Second)
		if compiles(1) {
			t.Error("an entry was dropped before its time")
		}
		time.Sleep(24 * time.Hour)
		if compiles(1) || !compiles(2) {
			t.Error("want only the entry that was asked for twice to stay")
		}
	})
}

func TestTheCacheKeepsNoError(t *testing.T) {
	c := newCache(cacheBytes)
	_, first := c.get(t.Context(), key{}, func() (compilation, error) { return compilation{}, context.Canceled })
	made, second := c.get(t.Context(), key{}, func() (compilation, error) { return compilation{output: "fine"}, nil })
	if !errors.Is(first, context.Canceled) || second != nil || made.output != "fine" {
		t.Fatal(first, second, made)
	}
}

func TestTheShelfKeepsCompilationsWithinItsSize(t *testing.T) {
	b := &Builder{kept: shelf{t.TempDir(), 2500}}
	made := compilation{output: "warning", artifacts: []sandbox.File{{Name: "a/program", Content: sandbox.Bytes(make([]byte, 1000)), Executable: true}}}
	b.keep(key{1}, made)
	b.keep(key{2}, made)
	if err := os.Chtimes(b.kept.path(key{2}), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	b.keep(key{3}, made)
	for k, want := range map[byte]bool{1: true, 2: false, 3: true} {
		if got, ok := b.recall(key{k}); ok != want || ok && !reflect.DeepEqual(got, made) {
			t.Errorf("entry %d: %+v, %v", k, got, ok)
		}
	}
}
