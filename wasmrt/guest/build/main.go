// Build builds the guests that are named, or else all, and places them where package guest embeds them.
// Run it in the repository's root.
package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const embedded = "wasmrt/guest/built"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(names []string) error {
	if _, err := os.Stat(embedded); err != nil {
		return fmt.Errorf("run this in the repository's root: %w", err)
	}
	if len(names) == 0 {
		names = guest.Names()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	for _, name := range names {
		group.Go(func() error { return place(ctx, name) })
	}
	return group.Wait()
}

// place leaves an archive that is already right untouched, so that make sees no change.
func place(ctx context.Context, name string) error {
	path, err := guest.Build(ctx, name, os.Stderr)
	if err != nil {
		return err
	}
	archive, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	target := filepath.Join(embedded, name+".zip")
	if old, err := os.ReadFile(target); err == nil && bytes.Equal(old, archive) {
		return nil
	}
	return recipe.WriteFile(target, archive)
}
