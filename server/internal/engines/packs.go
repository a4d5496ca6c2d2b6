package engines

import (
	"context"

	"github.com/tryout-judge/tryout/wasmrt"
)

type (
	// A Pack is a guest as files for a browser to download.
	Pack = wasmrt.Pack
	// A PackFile is one of them.
	PackFile = wasmrt.PackFile
)

// Pack returns a guest's Pack, making it first if the cache has none.
func (e *Engines) Pack(ctx context.Context, guest string) (Pack, error) {
	return e.wasm.Pack(ctx, guest)
}
