// Package javascript is the recipe of the guest named "node": QuickJS, with the part of Node's
// library that exercises use. The C in c/ is its entry and system calls; glue/ is that library.
package javascript

import (
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

const (
	version = "2025-04-26"
	// gluePath is where the bundled library lies in the guest's tree.
	gluePath = "usr/lib/node/glue.js"
	// stackSize holds MAX_DEPTH frames (c/hooks.h) of a usual function.
	stackSize = 5 << 20
)

var (
	//go:embed c
	entry embed.FS
	//go:embed package.json package-lock.json
	manifest embed.FS
	//go:embed glue bundle.js
	glue embed.FS
)

// Recipe builds the guest.
func Recipe() *recipe.Stage {
	engine, packages := engineStage(), packagesStage()
	return &recipe.Stage{
		Name: "node", Needs: []*recipe.Stage{engine, packages}, Files: glue, Inputs: []any{gluePath},
		Build: func(ctx context.Context, job *recipe.Job) error {
			if err := os.CopyFS(job.Out, os.DirFS(job.Dir(engine))); err != nil {
				return err
			}
			for _, name := range []string{"node_modules", "package.json"} {
				if err := os.Symlink(filepath.Join(job.Dir(packages), name), filepath.Join(job.Scratch, name)); err != nil {
					return err
				}
			}
			return job.Run(ctx, job.Scratch, "node", "bundle.js", filepath.Join(job.Out, recipe.FilesName, gluePath))
		},
	}
}

func packagesStage() *recipe.Stage {
	return &recipe.Stage{Name: "node-packages", Files: manifest, Build: func(ctx context.Context, job *recipe.Job) error {
		if err := os.CopyFS(job.Out, manifest); err != nil {
			return err
		}
		return job.Run(ctx, job.Out, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
	}}
}

func quickJS() recipe.Source {
	return recipe.Source{
		Pool:           "q/quickjs/quickjs_2025.04.26.orig.tar.xz",
		SHA256:         "ec81da5b3249ed648dbc7df4a1654988910e66a118d9b71cb63534216efcfbbe",
		Upstream:       "https://bellard.org/quickjs/quickjs-" + version + ".tar.xz",
		UpstreamSHA256: "2f20074c25166ef6f781f381c50d57b502cb85d470d639abccebbef7954c83bf",
	}
}

func engineStage() *recipe.Stage {
	source := quickJS()
	headers, fdlibm, edits := recipe.Headers(), fdlibmStage(), engineEdits()
	args := slices.Concat(recipe.LinkFlags(stackSize), []string{
		"-O2", "-DNDEBUG", "-DEMSCRIPTEN", "-DCONFIG_STACK_CHECK", "-D_GNU_SOURCE", "-fwrapv", "-Ic", "-Iquickjs",
		// wazero gives every spilled value a slot of its own, so all that is inlined into the interpreter costs depth.
		"-finline-hint-functions",
		fmt.Sprintf("-DCONFIG_VERSION=%q", version),
		fmt.Sprintf("-DWORK_DIR=%q", sandbox.WorkDir),
		fmt.Sprintf("-DGLUE_PATH=%q", gluePath),
		"c/main.c", "quickjs/cutils.c", "quickjs/dtoa.c", "quickjs/libregexp.c", "quickjs/libunicode.c",
	})
	return &recipe.Stage{
		Name: "quickjs", Needs: []*recipe.Stage{headers, fdlibm}, Files: entry, Inputs: []any{source, edits, args},
		Build: func(ctx context.Context, job *recipe.Job) error {
			tools, err := job.Toolchain(ctx)
			if err != nil {
				return err
			}
			dir := filepath.Join(job.Scratch, "quickjs")
			if err := job.Unpack(ctx, source, dir); err != nil {
				return err
			}
			if err := recipe.Apply(dir, edits); err != nil {
				return err
			}
			paths := []string{"-I" + job.Dir(headers), "-o", filepath.Join(job.Out, recipe.ModuleName)}
			for _, name := range strings.Fields(fdlibmFiles) {
				paths = append(paths, filepath.Join(job.Dir(fdlibm), name))
			}
			return job.Run(ctx, job.Scratch, slices.Concat(tools.CC, args, paths)...)
		},
	}
}
