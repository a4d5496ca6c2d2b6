package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// browser measures an exported embed: Python's download, and a cached page's first output beside Pyodide's.
func (b bench) browser(ctx context.Context) error {
	site, err := os.MkdirTemp("", "tryout-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)
	if output, err := exec.CommandContext(ctx, b.Binary, "export-embed", site).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	if err := printDownload(site); err != nil {
		return err
	}

	visits := exec.CommandContext(ctx, "frontend/bench/cached-start", site)
	visits.Stderr = os.Stderr
	text, err := visits.Output()
	if err != nil {
		return err
	}
	var figures struct {
		Tryout  float64 `json:"tryout_ms"`
		Pyodide float64 `json:"pyodide_ms"`
	}
	if err := json.Unmarshal(text, &figures); err != nil {
		return err
	}
	row{
		work: "cached page load to first output, Python in the browser", ours: fmt.Sprintf("%.0f ms", figures.Tryout),
		reference: fmt.Sprintf("Pyodide: %.0f ms", figures.Pyodide), ratio: fmt.Sprintf("%.1f×", figures.Pyodide/figures.Tryout), target: "4×",
	}.print()
	return nil
}

// printDownload counts the interpreter, and the files that unpack and run it, as a host that compresses nothing sends them.
func printDownload(site string) error {
	text, err := os.ReadFile(filepath.Join(site, "browser.json"))
	if err != nil {
		return err
	}
	var manifest api.BrowserManifest
	if err := json.Unmarshal(text, &manifest); err != nil {
		return err
	}
	size := int64(len(text))
	for _, l := range manifest.Languages {
		if l.ID == language.Python {
			size += l.Core.Size
		}
	}
	for _, name := range []string{"brotli", "sandbox", "engine"} {
		paths, _ := filepath.Glob(filepath.Join(site, "assets", name+"-*")) // the pattern is valid
		if len(paths) != 1 {
			return fmt.Errorf("the export has %d assets named %s", len(paths), name)
		}
		info, err := os.Stat(paths[0])
		if err != nil {
			return err
		}
		size += info.Size()
	}
	row{work: "Python's download for the browser", ours: fmt.Sprintf("%.2f MB", float64(size)/1e6), target: "5 MB"}.print()
	return nil
}
