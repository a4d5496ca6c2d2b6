package javascript

import "github.com/tryout-judge/tryout/wasmrt/guest/recipe"

// Licences are those of the C in the guest. package.json lists the JavaScript.
func Licences() []recipe.Licence {
	return []recipe.Licence{
		{Name: "QuickJS", Source: quickJS(), File: "LICENSE"},
		{Name: "fdlibm", Source: newlib(), File: fdlibmDir + "/k_sin.c"},
	}
}
