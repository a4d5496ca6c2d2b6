package guest

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/javascript"
	"github.com/tryout-judge/tryout/wasmrt/guest/python"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

func recipes() map[string]func() *recipe.Stage {
	return map[string]func() *recipe.Stage{
		"node":   javascript.Recipe,
		"python": python.Recipe,
	}
}

// Names lists the guests.
func Names() []string {
	return slices.Sorted(maps.Keys(recipes()))
}

// Build builds a guest into the user's cache, where Load finds it, and returns the path of its archive.
func Build(ctx context.Context, name string, progress io.Writer) (string, error) {
	return locate(name, progress, func(cache *recipe.Cache, stage *recipe.Stage) (string, error) {
		return cache.Build(ctx, stage)
	})
}

func locate(name string, progress io.Writer, get func(*recipe.Cache, *recipe.Stage) (string, error)) (string, error) {
	stage, ok := recipes()[name]
	if !ok {
		return "", fmt.Errorf("no interpreter is named %q", name)
	}
	cache, err := recipe.UserCache(progress)
	if err != nil {
		return "", err
	}
	dir, err := get(cache, recipe.Archive(stage()))
	return filepath.Join(dir, recipe.ArchiveName), err
}
