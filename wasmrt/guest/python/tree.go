package python

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/sandbox/pylib"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// tree is the guest's read-only files: the standard library with its bytecode, and the time zones.
func tree() *recipe.Stage {
	library := stdlib()
	python, timeZones, shared := native(), zones(), sharedModules()
	return &recipe.Stage{
		Name:     "python-files",
		Needs:    []*recipe.Stage{library, python, timeZones, shared},
		Files:    folder("lib"),
		Revision: 1,
		Build: func(ctx context.Context, job *recipe.Job) error {
			if err := os.CopyFS(job.Scratch, os.DirFS(job.Dir(shared))); err != nil {
				return err
			}
			if err := compileAll(ctx, job, python, job.Scratch); err != nil {
				return err
			}
			lib := filepath.Join(job.Out, libraryPath)
			program := filepath.Join(job.Out, "usr", "bin", "python3")
			return errors.Join(
				// The module platform reads sys.executable.
				os.MkdirAll(filepath.Dir(program), 0o755), os.WriteFile(program, nil, 0o644),
				os.CopyFS(lib, os.DirFS(job.Dir(library))),
				os.CopyFS(lib, os.DirFS(job.Scratch)),
				os.CopyFS(filepath.Join(job.Out, "usr", "share", "zoneinfo"), os.DirFS(job.Dir(timeZones))),
			)
		},
	}
}

// sharedModules are those that the host's Python is given too.
func sharedModules() *recipe.Stage {
	return &recipe.Stage{Name: "python-shared", Files: pylib.Modules(), Build: func(_ context.Context, job *recipe.Job) error {
		return os.CopyFS(job.Out, os.DirFS(job.Scratch))
	}}
}

const libraryPath = "/usr/lib/python" + version

// stdlib leaves out what cannot work in the guest, so that importing it is a missing module, which moves the run.
func stdlib() *recipe.Stage {
	python, edits := native(), libraryEdits()
	omitted := []string{
		"test", "idlelib", "tkinter", "turtle.py", "turtledemo", "ensurepip", "venv", "site-packages",
		"ctypes", "curses", "multiprocessing", "ssl.py", "lzma.py", "pty.py", "tty.py", "tracemalloc.py",
		"_aix_support.py", "_android_support.py", "_apple_support.py", "_ios_support.py", "_osx_support.py",
	}
	return &recipe.Stage{
		Name:   "python-stdlib",
		Needs:  []*recipe.Stage{python},
		Inputs: []any{cpython(), edits, omitted},
		Build: func(ctx context.Context, job *recipe.Job) error {
			source := filepath.Join(job.Scratch, "cpython")
			if err := job.Unpack(ctx, cpython(), source); err != nil {
				return err
			}
			lib := filepath.Join(source, "Lib")
			for _, name := range omitted {
				if err := os.RemoveAll(filepath.Join(lib, name)); err != nil {
					return err
				}
			}
			if err := recipe.Apply(lib, edits); err != nil {
				return err
			}
			if err := compileAll(ctx, job, python, lib); err != nil {
				return err
			}
			return os.CopyFS(job.Out, os.DirFS(lib))
		},
	}
}

// compileAll writes bytecode that the guest trusts without reading the source, which stays for tracebacks and help().
func compileAll(ctx context.Context, job *recipe.Job, python *recipe.Stage, dir string) error {
	return job.RunEnv(ctx, dir, []string{"PYTHONHASHSEED=0"}, nativeProgram(job.Dir(python)), "-P", "-m", "compileall",
		"-q", "-j0", "--invalidation-mode", "unchecked-hash", "-d", libraryPath, ".")
}
