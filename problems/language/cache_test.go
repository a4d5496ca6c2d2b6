package language

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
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

func TestTheCacheKeepsNoError(t *testing.T) {
	c := newCache(cacheBytes)
	_, first := c.get(t.Context(), key{}, func() (compilation, error) { return compilation{}, context.Canceled })
	made, second := c.get(t.Context(), key{}, func() (compilation, error) { return compilation{output: "fine"}, nil })
	if !errors.Is(first, context.Canceled) || second != nil || made.output != "fine" {
		t.Fatal(first, second, made)
	}
}
