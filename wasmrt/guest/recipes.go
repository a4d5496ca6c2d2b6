package guest

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/javascript"
	"github.com/tryout-judge/tryout/wasmrt/guest/python"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

func recipes() map[string]func() recipe.Asset {
	return map[string]func() recipe.Asset{
		"node": func() recipe.Asset {
			return recipe.Asset{Name: "the JavaScript interpreter", Stage: javascript.Recipe(), Tools: append(recipe.CTools(), recipe.NodeTools()...)}
		},
		"python": func() recipe.Asset {
			return recipe.Asset{Name: "the Python interpreter", Stage: python.Recipe(), Tools: append(recipe.CTools(),
				recipe.Tool{Program: "make", Package: "make"}, recipe.Tool{Program: "cc", Package: "gcc libc6-dev"},
				recipe.Tool{Program: "/usr/sbin/zic", Package: "libc-bin"}, recipe.Tool{Program: "go"},
			)}
		},
	}
}

// Names lists the guests.
func Names() []string {
	return slices.Sorted(maps.Keys(recipes()))
}

// Recipe returns what builds a guest into the user's cache, where Load finds it.
func Recipe(name string) (recipe.Asset, error) {
	asset, ok := recipes()[name]
	if !ok {
		return recipe.Asset{}, fmt.Errorf("no interpreter is named %q", name)
	}
	return asset(), nil
}

// Build builds a guest, unless the user's cache has it, and returns the path of its archive.
func Build(ctx context.Context, name string, progress io.Writer) (string, error) {
	asset, err := Recipe(name)
	if err != nil {
		return "", err
	}
	return asset.Build(ctx, progress)
}

// Licences returns a folder with the licence of each source that the guests are compiled from.
func Licences(ctx context.Context, progress io.Writer) (string, error) {
	cache, err := recipe.UserCache(progress)
	if err != nil {
		return "", err
	}
	return cache.Build(ctx, recipe.Licences(append(python.Licences(), javascript.Licences()...)))
}
