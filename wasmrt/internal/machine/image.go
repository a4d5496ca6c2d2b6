package machine

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tetratelabs/wazero"
	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/wasmrt/internal/memfs"
	"github.com/tryout-judge/tryout/wasmrt/internal/meter"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
	"github.com/tryout-judge/tryout/wasmrt/internal/wasi"
)

// usualLimit is the least memory that an instance is made ready for, so that it can serve most runs after its first.
const usualLimit = 1 << 30

// An Image is a warmed guest. It is safe for concurrent use.
type Image struct {
	files    *memfs.Base
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	snapshot *snapshot.Image
	archive  *zip.ReadCloser
	state    state
	spare    chan *Instance
}

// Load opens what Build wrote, and writes nothing. Any error means that dir must be built again.
func Load(ctx context.Context, dir string) (*Image, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	im := &Image{state: m.State, spare: make(chan *Instance, 2*runtime.NumCPU())}
	var group errgroup.Group
	group.Go(func() error { return im.loadCode(ctx, dir, m) })
	group.Go(func() error { return im.loadData(dir, m) })
	if err = group.Wait(); err == nil {
		err = im.probe(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, im.Close())
	}
	return im, nil
}

// loadCode gives wazero the module's outline, under whose name Build has filed the whole module's machine code.
// That spares it decoding, validating and hashing megabytes of functions that it has already compiled.
func (im *Image) loadCode(ctx context.Context, dir string, m manifest) error {
	if err := m.check(dir, outlineName, m.Code); err != nil {
		return err
	}
	outline, err := os.ReadFile(filepath.Join(dir, outlineName))
	if err != nil {
		return err
	}
	if im.runtime, err = newRuntime(ctx, filepath.Join(dir, codeName)); err != nil {
		return err
	}
	im.compiled, err = im.runtime.CompileModule(ctx, outline)
	return err
}

func (im *Image) loadData(dir string, m manifest) error {
	err := m.check(dir, memoryName, filesName)
	if err != nil {
		return err
	}
	if im.archive, err = zip.OpenReader(filepath.Join(dir, filesName)); err != nil {
		return err
	}
	im.files = wasi.NewBase(im.archive)
	im.snapshot, err = snapshot.Open(filepath.Join(dir, memoryName), m.State.Offset)
	return err
}

// probe fails if wazero did not take the filed code, as on another kind of processor, and compiled the outline.
func (im *Image) probe(ctx context.Context) error {
	in, err := im.Acquire(usualLimit)
	if err != nil {
		return err
	}
	im.spare <- in
	if _, err := in.module.ExportedFunction(meter.Probe).Call(ctx); err != nil {
		return fmt.Errorf("the machine code is not for this machine: %w", err)
	}
	return nil
}

// Acquire returns an instance whose memory, apart from its stack, may grow to limit bytes.
func (im *Image) Acquire(limit int64) (in *Instance, err error) {
	ceiling := im.ceiling(limit)
	select {
	case in = <-im.spare:
		if in.memory.Capacity() >= ceiling {
			break
		}
		if err := in.close(); err != nil {
			return nil, err
		}
		in = nil
	default:
	}
	if in == nil {
		if in, err = im.instantiate(max(ceiling, im.ceiling(usualLimit))); err != nil {
			return nil, err
		}
	}
	in.ceiling = ceiling
	return in, nil
}

func (im *Image) ceiling(limit int64) int {
	return int(min(int64(im.state.Offset)+min(limit, maxMemory), maxMemory)) &^ (snapshot.PageSize - 1)
}

// Release ends the use of an instance. It is kept for another run only if it could be made as new.
func (in *Instance) Release() error {
	spare := in.image.spare
	if len(spare) < cap(spare) && in.reset() == nil {
		select {
		case spare <- in:
			return nil
		default:
		}
	}
	return in.close()
}

// Trim closes the spare instances that a burst of runs has left, but for enough to start the next one quickly.
func (im *Image) Trim() (err error) {
	const kept = 2
	for len(im.spare) > kept {
		select {
		case in := <-im.spare:
			err = errors.Join(err, in.close())
		default:
		}
	}
	return err
}

// Close releases an Image whose every Instance has been released.
func (im *Image) Close() (err error) {
	for len(im.spare) > 0 {
		err = errors.Join(err, (<-im.spare).close())
	}
	if im.runtime != nil {
		err = errors.Join(err, im.runtime.Close(context.Background()))
	}
	if im.snapshot != nil {
		err = errors.Join(err, im.snapshot.Close())
	}
	if im.archive != nil {
		err = errors.Join(err, im.archive.Close())
	}
	return err
}
