package python

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

func cpython() recipe.Source {
	return recipe.Source{
		Pool:     "p/python3.13/python3.13_3.13.5.orig.tar.xz",
		SHA256:   "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640",
		Upstream: "https://www.python.org/ftp/python/3.13.5/Python-3.13.5.tar.xz",
	}
}

// Native builds, unless it is cached, the same release of CPython for this machine, and returns the program's path.
// Its folder is the unedited source, Lib/test included. It is not optimised, and so is no baseline for speed.
func Native(ctx context.Context, progress io.Writer) (string, error) {
	cache, err := recipe.UserCache(progress)
	if err != nil {
		return "", err
	}
	dir, err := cache.Build(ctx, native())
	return nativeProgram(dir), err
}

func nativeProgram(dir string) string {
	return filepath.Join(dir, "cpython", "python.exe")
}

// native is the interpreter that a cross-build needs for freezing modules and compiling the library.
func native() *recipe.Stage {
	configure := []string{
		"./configure", "--disable-test-modules", "--without-ensurepip", "--without-mimalloc",
		"--with-suffix=.exe", // "python" and the folder "Python" collide where case is ignored
		"MODULE_BUILDTYPE=static", "OPT=-O0 -DNDEBUG",
		// A library of the host that is present but unusable would fail the static link.
		"py_cv_module__tkinter=n/a", "py_cv_module__curses=n/a", "py_cv_module__curses_panel=n/a",
		"py_cv_module_readline=n/a", "py_cv_module__dbm=n/a", "py_cv_module__gdbm=n/a",
		"py_cv_module__ssl=n/a", "py_cv_module__hashlib=n/a", "py_cv_module__ctypes=n/a",
	}
	return &recipe.Stage{
		Name:   "python-native",
		Inputs: []any{cpython(), configure},
		Build: func(ctx context.Context, job *recipe.Job) error {
			dir := filepath.Dir(nativeProgram(job.Out))
			if err := job.Unpack(ctx, cpython(), dir); err != nil {
				return err
			}
			if err := job.Run(ctx, dir, configure...); err != nil {
				return err
			}
			return job.Run(ctx, dir, parallelMake("python.exe", "pybuilddir.txt")...)
		},
	}
}

func parallelMake(args ...string) []string {
	return append([]string{"make", "-s", fmt.Sprintf("-j%d", runtime.NumCPU())}, args...)
}
