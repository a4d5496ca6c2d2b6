package recipe

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	sdkVariable = "WASI_SDK_PATH"
	clang       = "clang-19"
)

//go:embed include
var include embed.FS

// A Toolchain compiles C for WASI.
type Toolchain struct {
	CC []string // clang, with its target, its sysroot and the WebAssembly features that wazero runs
	AR string
}

// Toolchain is the WASI SDK at WASI_SDK_PATH, or else clang 19 with Debian's wasi-libc.
func (j *Job) Toolchain(ctx context.Context) (Toolchain, error) {
	if sdk := os.Getenv(sdkVariable); sdk != "" {
		return toolchainIn(filepath.Join(sdk, "bin"), filepath.Join(sdk, "share", "wasi-sysroot")), nil
	}
	compiler, err := exec.LookPath(clang)
	if err != nil {
		return Toolchain{}, err
	}
	if compiler, err = filepath.EvalSymlinks(compiler); err != nil {
		return Toolchain{}, err
	}
	libc, err := j.cache.Build(ctx, wasiLibc())
	return toolchainIn(filepath.Dir(compiler), filepath.Join(libc, "sysroot")), err
}

func toolchainIn(bin, sysroot string) Toolchain {
	return Toolchain{
		CC: []string{
			filepath.Join(bin, "clang"), "--target=wasm32-wasi", "--sysroot=" + sysroot,
			"-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext",
		},
		AR: filepath.Join(bin, "llvm-ar"),
	}
}

// wasiLibcSource is a package of Debian's own making, so its upstream is Debian.
func wasiLibcSource() Source {
	const pool = "w/wasi-libc/wasi-libc_0.0~git20241209.574b88d-2_all.deb"
	return Source{
		Pool:     pool,
		SHA256:   "b7716260051d289248b7667f81fa2792c125d888ff51da3fa09c6272cc0bd11d",
		Upstream: "https://deb.debian.org/debian/pool/main/" + pool,
	}
}

func wasiLibc() *Stage {
	source := wasiLibcSource()
	return &Stage{Name: "wasi-libc", Inputs: []any{source}, Build: func(ctx context.Context, job *Job) error {
		if err := job.Unpack(ctx, source, filepath.Join(job.Out, "sysroot")); err != nil {
			return fmt.Errorf("%w\nor install the WASI SDK and set WASI_SDK_PATH", err)
		}
		return nil
	}}
}

// Headers is a stage whose folder holds tryout.h, which declares the host's functions, and tryout_errno.h.
func Headers() *Stage {
	return &Stage{Name: "headers", Files: include, Build: func(_ context.Context, job *Job) error {
		headers, err := fs.Sub(include, "include")
		if err != nil {
			return err
		}
		return os.CopyFS(job.Out, headers)
	}}
}

// LinkFlags make a reactor whose C stack, of the given size in bytes, lies first in memory.
// Function names are kept, for profiles.
func LinkFlags(stack int) []string {
	return []string{
		"-mexec-model=reactor", "-Wl,--stack-first", "-Wl,--strip-debug",
		fmt.Sprintf("-Wl,-z,stack-size=%d", stack),
	}
}
