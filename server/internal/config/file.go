package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"

	"github.com/tryout-judge/tryout/problems/suggest"
)

// defaultFile is read from the working folder, if it is there.
const defaultFile = "tryout.toml"

// File is the flag that names the file of settings.
type File string

// BeforeResolve is called by the command line's parser, and makes the file a source of settings.
func (File) BeforeResolve(ctx *kong.Context, trace *kong.Path) error {
	path := string(ctx.FlagValue(trace.Flag).(File))
	text, err := os.ReadFile(path)
	if path == defaultFile && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var values map[string]any
	if err := toml.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &values); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			return fmt.Errorf("%s:%d: %w", path, line, err)
		}
		return fmt.Errorf("%s: %w", path, err)
	}
	file := fileResolver{path: path, values: map[string]any{}}
	for key, value := range values {
		file.values[fileKey(key)] = value
	}
	ctx.AddResolver(file)
	return nil
}

func fileKey(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "-", "_")
}

type fileResolver struct {
	path   string
	values map[string]any
}

// Validate accepts the keys of every command, since one file serves them all.
func (f fileResolver) Validate(app *kong.Application) error {
	var known []string
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			known = append(known, fileKey(flag.Name))
		}
		return next(nil)
	})
	for _, key := range slices.Sorted(maps.Keys(f.values)) {
		if slices.Contains(known, key) {
			continue
		}
		if near, ok := suggest.Nearest(key, known); ok {
			return fmt.Errorf("%s: unknown setting %q: did you mean %q?", f.path, key, near)
		}
		return fmt.Errorf("%s: unknown setting %q: the settings are the flags of `tryout serve --help`", f.path, key)
	}
	return nil
}

func (f fileResolver) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }) {
		return nil, nil
	}
	switch value := f.values[fileKey(flag.Name)].(type) {
	case nil, []any:
		return value, nil
	case string:
		// A path in the file means the same from wherever the command is run.
		if flag.Tag.Type == "path" && !filepath.IsAbs(value) && !strings.HasPrefix(value, "~") {
			return filepath.Join(filepath.Dir(f.path), value), nil
		}
		return value, nil
	default:
		// As text, a bare number for a duration is refused and not taken for nanoseconds.
		return fmt.Sprint(value), nil
	}
}
