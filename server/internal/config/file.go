package config

import (
	"bytes"
	"cmp"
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

// File is the flag that names a file of settings, in our format or in stepik-grader's.
type File string

// BeforeResolve is called by the command line's parser. It makes the files a source of settings, and binds them as *Files.
func (File) BeforeResolve(ctx *kong.Context, trace *kong.Path) error {
	command := ""
	if node := ctx.Selected(); node != nil {
		command = node.Name
	}
	files := &Files{}
	if err := files.load(string(ctx.FlagValue(trace.Flag).(File)), command); err != nil {
		return err
	}
	for _, warning := range files.warnings {
		fmt.Fprintln(ctx.Stderr, "warning:", warning)
	}
	ctx.AddResolver(files)
	ctx.Bind(files)
	return nil
}

// Files holds what the files of settings say.
type Files struct {
	// Idle lists the keys of pyproject.toml that have no effect, each with the reason.
	Idle []string

	entries  map[string]entry // by fileKey
	warnings []string
}

// An entry is one setting in a file.
type entry struct {
	value     any
	path, key string
	// found marks a file that nobody named, and that may have come with a download.
	found bool
}

func (e entry) String() string { return e.path + ": " + e.key }

func (f *Files) load(named, command string) error {
	f.entries = map[string]entry{}
	own, project := named, ""
	if named != "" {
		document, err := readTOML(named)
		if err != nil {
			return err
		}
		if document["tool"] != nil || filepath.Base(named) == projectFile {
			own, project = "", named
		}
	}
	if err := f.loadProject(project, command); err != nil {
		return err
	}
	path := cmp.Or(own, defaultFile)
	document, err := readTOML(path)
	if own == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for key, value := range document {
		// Of two files, the one that was named wins.
		if before, taken := f.entries[fileKey(key)]; !taken || before.found || own != "" {
			f.entries[fileKey(key)] = entry{value, path, fileKey(key), own == ""}
		}
	}
	return err
}

const maxFileSize = 1 << 20

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s must be a file of at most %d MiB", path, maxFileSize>>20)
	}
	return os.ReadFile(path)
}

func readTOML(path string) (map[string]any, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	var document map[string]any
	err = toml.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &document)
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return document, nil
}

func fileKey(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "-", "_")
}

// isSetting tells a setting from a flag that says what to do this once, which no variable or file may give.
func isSetting(flag *kong.Flag) bool {
	return len(flag.Envs) > 0 && flag.Name != "config"
}

// Validate accepts the keys of every command, since one file serves them all.
func (f *Files) Validate(app *kong.Application) error {
	var known []string
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && isSetting(flag) {
			known = append(known, fileKey(flag.Name))
		}
		return next(nil)
	})
	for _, key := range slices.Sorted(maps.Keys(f.entries)) {
		if slices.Contains(known, key) {
			continue
		}
		if near, ok := suggest.Nearest(key, known); ok {
			return fmt.Errorf("%s: unknown setting %q: did you mean %q?", f.entries[key].path, key, near)
		}
		return fmt.Errorf("%s: unknown setting %q: `tryout config` lists the settings", f.entries[key].path, key)
	}
	return nil
}

// Resolve gives the parser a flag's value, if a file has it and no variable does.
func (f *Files) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	e, ok := f.entries[fileKey(flag.Name)]
	if !ok || !isSetting(flag) || variableOf(flag) != "" {
		return nil, nil
	}
	value := e.value
	if _, list := value.([]any); !list {
		// As text, a bare number for a duration is refused and not taken for nanoseconds.
		text := fmt.Sprint(value)
		// A path in the file means the same from wherever the command is run.
		if flag.Tag.Type == "path" && !filepath.IsAbs(text) && !strings.HasPrefix(text, "~") {
			text = filepath.Join(filepath.Dir(e.path), text)
		}
		value = text
	}
	if !e.found {
		return value, nil
	}
	if err := allowFound(flag, value, filepath.Dir(e.path)); err != nil {
		return nil, fmt.Errorf("%s: a file that you did not name %w; if you trust it, add --config %s", e, err, e.path)
	}
	return value, nil
}

func variableOf(flag *kong.Flag) string {
	if i := slices.IndexFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }); i >= 0 {
		return flag.Envs[i]
	}
	return ""
}
