// Build builds the guests that are named, or else all, and places them where package guest embeds them.
// With -licences FOLDER, it writes the licences of their sources there instead. Run it in the repository's root.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const embedded = "wasmrt/guest/built"

func main() {
	licences := flag.String("licences", "", "write the sources' licences to this `folder`, and build nothing")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	var err error
	if *licences != "" {
		err = copyLicences(ctx, *licences)
	} else {
		err = build(ctx, flag.Args())
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func copyLicences(ctx context.Context, to string) error {
	dir, err := guest.Licences(ctx, os.Stderr)
	if err != nil {
		return err
	}
	return os.CopyFS(to, os.DirFS(dir))
}

func build(ctx context.Context, names []string) error {
	if _, err := os.Stat(embedded); err != nil {
		return fmt.Errorf("run this in the repository's root: %w", err)
	}
	if len(names) == 0 {
		names = guest.Names()
	}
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
