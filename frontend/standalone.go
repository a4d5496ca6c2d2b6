package frontend

import (
	"encoding/json"
	"errors"
	"io/fs"
)

// Standalone returns, by path, the embed's files for a site that has no server.
func Standalone() (map[string][]byte, error) {
	list, err := fs.ReadFile(dist, "dist/standalone.json")
	if err != nil {
		return nil, errors.New("this binary was built without its web pages: build it with `make build`")
	}
	var sources map[string]string // the build's file for each path
	if err := json.Unmarshal(list, &sources); err != nil {
		return nil, err
	}
	files := make(map[string][]byte, len(sources))
	for name, source := range sources {
		if files[name], err = fs.ReadFile(dist, "dist/"+source); err != nil {
			return nil, err
		}
	}
	return files, nil
}
