package own

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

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
		return nil, &SyntaxError{lineOf(data, "format"), message}
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &unknown.Errors[0]
		line, _ := first.Position()
		return nil, &SyntaxError{line, unknownKey(first.Key())}
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return nil, &SyntaxError{line, strings.TrimPrefix(bad.Error(), "toml: ")}
	}
	if err != nil {
		return nil, &SyntaxError{1, err.Error()}
	}
	return &m, nil
}

// Marshal encodes the manifest as problem.toml. Comments are not kept.
func (m *Manifest) Marshal() ([]byte, error) { return toml.Marshal(m) }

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

// lineOf finds the line of a key such as "group.2.needs", or of the nearest table that holds it.
func lineOf(data []byte, key string) int {
	var parser unstable.Parser
	parser.Reset(data)
	best, offset, table, counts := "", uint32(0), "", map[string]int{}
	for parser.NextExpression() {
		expression := parser.Expression()
		var name string
		var start uint32
		for parts := expression.Key(); parts.Next(); {
			name, start = name+string(parts.Node().Data)+".", parts.Node().Raw.Offset
		}
		switch expression.Kind {
		case unstable.KeyValue:
			name = table + name
		case unstable.ArrayTable:
			table = name + strconv.Itoa(counts[name]) + "."
			counts[name]++
			name = table
		default:
			table = name
		}
		if strings.HasPrefix(key+".", name) && len(name) > len(best) {
			best, offset = name, start
		}
	}
	return 1 + bytes.Count(data[:offset], []byte("\n"))
}
