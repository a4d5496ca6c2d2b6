package own

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/tryout-judge/tryout/problems/suggest"
)

// A SyntaxError is a fault at a line of problem.toml.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d: %s", ManifestName, e.Line, e.Message)
}

// Parse decodes problem.toml, giving a *SyntaxError for bad syntax and unknown keys.
// The values are checked when the whole problem is read.
func Parse(data []byte) (*Manifest, error) {
	var m Manifest
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&m)
	if m.Format < 0 || m.Format > Version {
		message := fmt.Sprintf("the format is version %d, and this Tryout reads up to %d: upgrade Tryout", m.Format, Version)
		return nil, &SyntaxError{keyLines(data).of("format"), message}
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		line, _ := first.Position()
		return nil, &SyntaxError{line, unknownKey(first.Key())}
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return nil, &SyntaxError{line, badValue(bad, keyLines(data).at(line))}
	}
	if err != nil {
		return nil, &SyntaxError{1, err.Error()}
	}
	return &m, nil
}

// Marshal encodes the manifest as problem.toml. Comments are not kept.
func (m *Manifest) Marshal() ([]byte, error) { return toml.Marshal(m) }

var wrongType = regexp.MustCompile(`cannot (?:decode TOML .* into|store .* in) .*?(?:of type )?\*?(\S+)$`)

// badValue words the decoder's complaint without Go's names for types.
func badValue(err error, key string) string {
	m := wrongType.FindStringSubmatch(err.Error())
	if m == nil || key == "" {
		return strings.Replace(strings.TrimPrefix(err.Error(), "toml: "), "at start of value", "at start of value: put text in quotes", 1)
	}
	want := map[string]string{
		"string": "text in quotes", "bool": "true or false", "int": "a whole number", "int64": "a whole number", "float64": "a number",
	}[m[1]]
	if strings.HasPrefix(m[1], "[]") {
		want = "a list, in [brackets]"
	}
	return fmt.Sprintf("%s takes %s", key, cmp.Or(want, "a table of keys"))
}

// unknownKey words the complaint, suggesting a key of the same table or else of another.
func unknownKey(key []string) string {
	here, name := reflect.TypeFor[Manifest](), ""
	for _, name = range key {
		if here.Kind() == reflect.Map {
			here = here.Elem()
		} else if field, ok := keysOf(here)[name]; ok {
			here = field
		} else {
			break
		}
	}
	message := fmt.Sprintf("unknown key %q", name)
	top := keysOf(reflect.TypeFor[Manifest]())
	if _, ok := top[name]; ok {
		return message + ": it belongs at the top, before any [table]"
	}
	if near, ok := suggest.Nearest(name, sortedKeys(keysOf(here))); ok {
		return fmt.Sprintf("%s: did you mean %q?", message, near)
	}
	for _, other := range []string{"limits", "compare", "scoring", "checker"} {
		if near, ok := suggest.Nearest(name, sortedKeys(keysOf(top[other]))); ok {
			return fmt.Sprintf("%s: did you mean %q under [%s]?", message, near, other)
		}
	}
	return message + ": the keys here are " + strings.Join(sortedKeys(keysOf(here)), ", ")
}

// keysOf maps the TOML keys of a struct to their types, or to their elements' types.
func keysOf(t reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	if t.Kind() != reflect.Struct {
		return keys
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" {
			keys[name] = field.Type
			if kind := field.Type.Kind(); kind == reflect.Pointer || kind == reflect.Slice {
				keys[name] = field.Type.Elem()
			}
		}
	}
	return keys
}
