package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/frontend"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/api"
)

const (
	manifestName = "browser.json"
	packFolder   = "browser"
	// recordName lists what an export wrote, so that the next removes nothing else.
	recordName = "exported.json"
)

// Export writes into dir the static files with which snippets run on a site that has no server.
// It replaces an earlier export there, and refuses a folder that holds anything else.
func Export(ctx context.Context, dir string, j *judge.Judge, packer Packer) (api.BrowserManifest, error) {
	manifest := newManifest(j.Settings())
	earlier, err := earlierExport(dir)
	if err != nil {
		return manifest, err
	}
	files, err := frontend.Standalone()
	if err != nil {
		return manifest, err
	}
	for _, l := range withGuests(j) {
		pack, err := packer(ctx, l.Guest)
		if err != nil {
			return manifest, err
		}
		manifest.Languages = append(manifest.Languages, describe(l, pack))
		for _, file := range filesOf(pack) {
			if files[path.Join(packFolder, file.Name)], err = os.ReadFile(file.Path); err != nil {
				return manifest, err
			}
		}
	}
	if files[manifestName], err = json.Marshal(manifest); err != nil {
		return manifest, err
	}
	return manifest, replace(dir, earlier, files)
}

func earlierExport(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	record, err := os.ReadFile(filepath.Join(dir, recordName))
	if err != nil || json.Unmarshal(record, &names) != nil {
		return nil, fmt.Errorf("%s holds files that are not an export's: name a new folder, such as %s", dir, filepath.Join(dir, "tryout"))
	}
	return names, nil
}

// replace records the names first, so that an export that is cut short can be made again.
func replace(dir string, earlier []string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range earlier {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	record, err := json.MarshalIndent(slices.Sorted(maps.Keys(files)), "", "  ")
	if err != nil {
		return err
	}
	if err := root.WriteFile(recordName, record, 0o644); err != nil {
		return err
	}
	for name, content := range files {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
