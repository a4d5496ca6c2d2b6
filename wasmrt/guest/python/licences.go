package python

import "github.com/tryout-judge/tryout/wasmrt/guest/recipe"

// Licences are those of all that is in the guest, but for SQLite, which is in the public domain.
func Licences() []recipe.Licence {
	return []recipe.Licence{
		{Name: "CPython", Source: cpython(), File: "LICENSE"},
		{Name: "CPython's incorporated software", Source: cpython(), File: "Doc/license.rst"},
		{Name: "HACL", Source: cpython(), File: "Modules/_hacl/Hacl_Hash_SHA2.c"},
		{Name: "zlib", Source: zlibSource(), File: "LICENSE"},
		{Name: "bzip2", Source: bzip2Source(), File: "LICENSE"},
		{Name: "tzdata", Source: zonesSource(), File: "LICENSE"},
	}
}
