package python

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// configured is CPython's source, configured for WASI.
func configured() *recipe.Stage {
	options := []string{
		"--host=wasm32-wasi", "--without-ensurepip", "--disable-test-modules", "--with-pkg-config=no",
		"--with-pymalloc", "--without-mimalloc", "--without-computed-gotos", "--with-system-libmpdec=no",
		"ac_cv_aligned_required=no", // or strings would be hashed with FNV
		"py_cv_module__interpreters=n/a", "py_cv_module__interpchannels=n/a", "py_cv_module__interpqueues=n/a",
		"--with-build-python=./version",
	}
	const wrappers = `zlib zlibmodule.c
_bz2 _bz2module.c
_sqlite3 _sqlite/blob.c _sqlite/connection.c _sqlite/cursor.c _sqlite/microprotocols.c _sqlite/module.c \
	_sqlite/prepare_protocol.c _sqlite/row.c _sqlite/statement.c _sqlite/util.c -DPY_SQLITE_HAVE_SERIALIZE
`
	return &recipe.Stage{
		Name:   "python-configured",
		Inputs: []any{cpython(), options, wrappers},
		Build: func(ctx context.Context, job *recipe.Job) error {
			tools, err := job.Toolchain(ctx)
			if err != nil {
				return err
			}
			dir := filepath.Join(job.Out, "cpython")
			if err := job.Unpack(ctx, cpython(), dir); err != nil {
				return err
			}
			if err := errors.Join(
				os.RemoveAll(filepath.Join(dir, "Lib", "test")),
				os.RemoveAll(filepath.Join(dir, "Doc")),
				os.WriteFile(filepath.Join(dir, "Modules", "Setup.local"), []byte(wrappers), 0o644),
				// configure only asks the native Python for its version, so it need not wait for that to be built.
				os.WriteFile(filepath.Join(dir, "version"), []byte("#!/bin/sh\necho "+version+"\n"), 0o755),
			); err != nil {
				return err
			}
			env := []string{"CONFIG_SITE=Tools/wasm/config.site-wasm32-wasi", "CC=" + strings.Join(tools.CC, " "), "AR=" + tools.AR}
			script := []string{"sh", "-c", `./configure --build="$(./config.guess)" "$@"`, "configure"}
			return job.RunEnv(ctx, dir, env, slices.Concat(script, options)...)
		},
	}
}

// coreArchives are what core builds, by their paths in CPython's tree.
func coreArchives() []string {
	return []string{
		"libpython" + version + ".a", "Modules/_decimal/libmpdec/libmpdec.a",
		"Modules/expat/libexpat.a", "Modules/_hacl/libHacl_Hash_SHA2.a",
	}
}

// core is the edited interpreter as archives, beside an Include folder to compile the entry with.
func core(libraries []*recipe.Stage) *recipe.Stage {
	source, python, headers := configured(), native(), recipe.Headers()
	flags := []string{"-O2", "-DNDEBUG"}
	edits := coreEdits()
	return &recipe.Stage{
		Name:   "python-core",
		Needs:  append([]*recipe.Stage{source, python, headers}, libraries...),
		Inputs: []any{flags, edits, coreArchives()},
		Files:  folder("hooks"),
		Build: func(ctx context.Context, job *recipe.Job) error {
			tools, err := job.Toolchain(ctx)
			if err != nil {
				return err
			}
			dir := filepath.Join(job.Scratch, "cpython")
			// make would configure again if the copy had new dates.
			if err := job.Run(ctx, job.Scratch, "cp", "-Rp", filepath.Join(job.Dir(source), "cpython"), dir); err != nil {
				return err
			}
			if err := recipe.Apply(dir, edits); err != nil {
				return err
			}
			include := filepath.Join(dir, "Include")
			for _, from := range append([]*recipe.Stage{headers}, libraries...) {
				if err := copyMatching(filepath.Join(job.Dir(from), "*.h"), include); err != nil {
					return err
				}
			}
			if err := copyMatching(filepath.Join(job.Scratch, "*.h"), include); err != nil {
				return err
			}
			command := parallelMake(
				"CC="+strings.Join(tools.CC, " "), "AR="+tools.AR,
				// Without -fno-strict-overflow, clang folds the constants of array indexes into loads and stores.
				"BASECFLAGS=", "OPT="+strings.Join(flags, " "),
				"PYTHON_FOR_FREEZE="+nativeProgram(job.Dir(python))+" -B",
			)
			if err := job.Run(ctx, dir, append(command, coreArchives()...)...); err != nil {
				return err
			}
			return job.Run(ctx, dir, slices.Concat([]string{"mv", "Include", "pyconfig.h"}, coreArchives(), []string{job.Out})...)
		},
	}
}

func copyMatching(pattern, dir string) error {
	files, err := filepath.Glob(pattern)
	if err != nil {
		return err
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(file)), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
