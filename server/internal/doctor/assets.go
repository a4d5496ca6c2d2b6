package doctor

import (
	"errors"
	"strings"

	"github.com/tryout-judge/tryout/frontend"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/wasmrt/guest"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// Pages says whether the server has its web application.
func Pages() engines.Check {
	const name = "Web application"
	_, err := frontend.Load()
	switch {
	case errors.Is(err, recipe.ErrNotBuilt):
		return unbuilt(name, frontend.Recipe())
	case err != nil:
		return engines.Check{Name: name, Detail: err.Error()}
	}
	return engines.Check{Name: name, OK: true, Detail: "built"}
}

// unbuiltGuest returns the recipe of a guest that trying would build.
func unbuiltGuest(name string) (recipe.Asset, bool) {
	if _, err := guest.Load(name); !errors.Is(err, recipe.ErrNotBuilt) {
		return recipe.Asset{}, false
	}
	asset, err := guest.Recipe(name)
	return asset, err == nil
}

// unbuilt fails only if the asset could not be built when it is first needed.
func unbuilt(name string, asset recipe.Asset) engines.Check {
	if err := asset.CheckTools(); err != nil {
		cause, fix, _ := strings.Cut(err.Error(), "\n")
		return engines.Check{Name: name, Detail: cause, Fix: fix}
	}
	return engines.Check{Name: name, Optional: true, Detail: "not built yet: the first command that needs it builds it"}
}
