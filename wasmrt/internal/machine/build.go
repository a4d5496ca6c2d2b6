package machine

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tetratelabs/wazero/experimental"

	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/relayout"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
	"github.com/tryout-judge/tryout/wasmrt/internal/wasi"
)

// Build meters, compiles and warms a guest, and writes all that Load needs into the empty folder dir.
func Build(ctx context.Context, dir string, module []byte, files fs.FS) error {
	metered, err := meter.Rewrite(module)
	if err != nil {
		return err
	}
	im := &Image{files: wasi.NewBase(files), snapshot: new(snapshot.Image)}
	if im.runtime, err = newRuntime(ctx, filepath.Join(dir, codeName)); err != nil {
		return err
	}
	defer im.runtime.Close(ctx)

	var m manifest
	if m.Code, err = im.compile(ctx, dir, metered); err != nil {
		return err
	}
	if m.State, err = im.warm(filepath.Join(dir, memoryName), metered); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, outlineName), metered.Outline, 0o600); err != nil {
		return err
	}
	if err := writeArchive(filepath.Join(dir, filesName), files); err != nil {
		return err
	}
	return m.write(dir)
}

// compile leaves the module's machine code in the file where wazero looks for its outline's, and returns that path.
func (im *Image) compile(ctx context.Context, dir string, metered meter.Module) (string, error) {
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	compile := func(binary []byte) (path string, err error) {
		if im.compiled, err = im.runtime.CompileModule(ctx, binary); err != nil {
			return "", err
		}
		paths, err := fs.Glob(os.DirFS(dir), codeName+"/*/*")
		if len(paths) != 1 {
			return "", errors.Join(fmt.Errorf("wazero cached %d files for one module", len(paths)), err)
		}
		return paths[0], nil
	}
	outline, err := compile(metered.Outline)
	if err != nil {
		return "", err
	}
	if err := os.Remove(filepath.Join(dir, outline)); err != nil {
		return "", err
	}
	whole, err := compile(metered.Binary)
	if err != nil {
		return "", err
	}
	code, err := os.ReadFile(filepath.Join(dir, whole))
	if err == nil && runtime.GOARCH == "amd64" {
		code, err = relayout.CacheFile(code)
	}
	if err != nil {
		return "", err
	}
	return outline, errors.Join(os.WriteFile(filepath.Join(dir, outline), code, 0o600), os.Remove(filepath.Join(dir, whole)))
}

// writeArchive copies the guest's files, so that the confined worker needs to read nothing outside the cache.
func writeArchive(path string, files fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(files), archive.Close(), file.Close())
}
