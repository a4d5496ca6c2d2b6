package frontend

import (
	"encoding/json"
	"io/fs"
)

// Standalone returns, by path, the embed's files for a site that has no server.
func Standalone() (map[string][]byte, error) {
	build, err := Load()
	if err != nil {
		return nil, err
	}
	list, err := fs.ReadFile(build, "standalone.json")
	if err != nil {
		return nil, err
	}
	var sources map[string]string // the build's file for each path
	if err := json.Unmarshal(list, &sources); err != nil {
		return nil, err
	}
	files := make(map[string][]byte, len(sources))
	for name, source := range sources {
		if files[name], err = fs.ReadFile(build, source); err != nil {
			return nil, err
		}
	}
	return files, nil
}
