package frontend

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// The folder holds only a .gitignore until `make frontend` fills it.
//
//go:embed all:dist
var dist embed.FS

//go:embed src build package.json package-lock.json tsconfig.json .npmrc
var sources embed.FS

// Recipe builds the pages into the user's cache, by the same npm script as `make frontend`.
func Recipe() recipe.Asset {
	build := func(ctx context.Context, job *recipe.Job) error {
		output := filepath.Join(job.Scratch, "dist")
		if err := os.Mkdir(output, 0o755); err != nil {
			return err
		}
		// The bundler is a development dependency, which NODE_ENV=production would leave out.
		if err := job.Run(ctx, job.Scratch, "npm", "ci", "--include=dev", "--ignore-scripts"); err != nil {
			return err
		}
		if err := job.Run(ctx, job.Scratch, "npm", "run", "build"); err != nil {
			return err
		}
		return os.CopyFS(job.Out, os.DirFS(output))
	}
	return recipe.Asset{Name: "the web application", Tools: recipe.NodeTools(), Stage: &recipe.Stage{Name: "pages", Files: sources, Build: build}}
}

// Load finds the built pages in the binary or, as after `go install`, in the user's cache.
func Load() (fs.FS, error) {
	if _, err := fs.Stat(dist, "dist/index.html"); err == nil {
		return fs.Sub(dist, "dist")
	}
	return Recipe().Open()
}

// Ensure builds the pages if Load would not find them.
func Ensure(ctx context.Context, progress io.Writer) error {
	_, err := Load()
	if errors.Is(err, recipe.ErrNotBuilt) {
		_, err = Recipe().Build(ctx, progress)
	}
	return err
}
