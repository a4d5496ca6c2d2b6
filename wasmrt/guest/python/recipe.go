// Package python is the recipe for the Python guest: CPython, edited to answer as it does on 64-bit Linux,
// with an entry in C and a little Python that make one warmed interpreter behave as a fresh `python3 main.py`.
package python

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const (
	version = "3.13"
	// stackBytes is what Linux gives a native Python, which the limits on recursion in C assume.
	stackBytes = 8 << 20
)

//go:embed hooks entry lib/*.py
var glue embed.FS

func folder(name string) fs.FS {
	tree, _ := fs.Sub(glue, name) // fails only for a malformed name
	return tree
}

// Recipe is the last stage of the guest.
func Recipe() *recipe.Stage {
	program, files := module(), tree()
	return &recipe.Stage{Name: "python", Needs: []*recipe.Stage{program, files}, Build: func(_ context.Context, job *recipe.Job) error {
		if err := os.CopyFS(job.Out, os.DirFS(job.Dir(program))); err != nil {
			return err
		}
		return os.CopyFS(filepath.Join(job.Out, recipe.FilesName), os.DirFS(job.Dir(files)))
	}}
}

// module links the entry with the interpreter.
func module() *recipe.Stage {
	libraries := []*recipe.Stage{zlib(), bzip2(), sqlite()}
	interpreter := core(libraries)
	flags := append(recipe.LinkFlags(stackBytes),
		"-O2", "-DNDEBUG", "-DPy_BUILD_CORE", "-Wall", "-Werror", "-Wl,--fatal-warnings",
		"-ldl", "-lwasi-emulated-signal", "-lwasi-emulated-getpid", "-lwasi-emulated-process-clocks",
		"-Wl,--wrap=__wasi_fd_write,--wrap=__wasi_fd_read,--wrap=__wasi_fd_close,--wrap=__wasi_poll_oneoff",
		"-Wl,--wrap=__wasi_proc_exit,--wrap=clock,--wrap=times,--wrap=__wasilibc_find_relpath_alloc",
		"-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
	)
	return &recipe.Stage{
		Name:   "python-module",
		Needs:  append([]*recipe.Stage{interpreter}, libraries...),
		Inputs: []any{flags},
		Files:  folder("entry"),
		Build: func(ctx context.Context, job *recipe.Job) error {
			tools, err := job.Toolchain(ctx)
			if err != nil {
				return err
			}
			patterns := []string{filepath.Join(job.Scratch, "*.c")}
			for _, library := range libraries {
				patterns = append(patterns, filepath.Join(job.Dir(library), "*.o"))
			}
			command := slices.Concat(tools.CC, []string{"-I.", "-IInclude", "-IInclude/internal"})
			for _, pattern := range patterns {
				files, err := filepath.Glob(pattern)
				if err != nil {
					return err
				}
				command = append(command, files...)
			}
			for _, archive := range coreArchives() {
				command = append(command, path.Base(archive))
			}
			output := []string{"-o", filepath.Join(job.Out, recipe.ModuleName)}
			return job.Run(ctx, job.Dir(interpreter), slices.Concat(command, flags, output)...)
		},
	}
}
