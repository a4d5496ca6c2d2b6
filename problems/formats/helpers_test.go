package formats_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/sandbox"
)

// files is a package: contents by path.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

// fixture loads testdata/NAME.txtar.
func fixture(t testing.TB, name string) files {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	f := files{}
	for _, file := range archive.Files {
		f[file.Name] = string(file.Data)
	}
	return f
}

func mustRead(t testing.TB, f files) *problems.Problem {
	t.Helper()
	p, err := formats.Read(f.fs(), "pkg")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// describe prints every field of a problem that is set, with the content of its files.
func describe(p *problems.Problem) string {
	var out strings.Builder
	value := reflect.ValueOf(*p)
	for field, v := range value.Fields() {
		switch {
		case v.IsZero() || field.Name == "ID":
		case v.Kind() == reflect.Slice && field.Name != "Languages":
			for _, item := range v.Seq2() {
				fmt.Fprintf(&out, "%s: %s\n", field.Name, show(item))
			}
		default:
			fmt.Fprintf(&out, "%s: %s\n", field.Name, show(v))
		}
	}
	return out.String()
}

func show(v reflect.Value) string {
	switch x := v.Interface().(type) {
	case *sandbox.Blob:
		data, err := x.ReadAll()
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintf("%q", data)
	case time.Duration:
		return x.String()
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return show(v.Elem())
	case reflect.String:
		if s := v.String(); s == "" || strings.ContainsAny(s, " \n") {
			return fmt.Sprintf("%q", s)
		}
	case reflect.Struct:
		for field, item := range v.Fields() {
			if text := field.Name + "="; !item.IsZero() && show(item) != `""` {
				parts = append(parts, text+show(item))
			}
		}
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Map:
		for key, item := range v.Seq2() {
			parts = append(parts, show(key)+"="+show(item))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, show(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	return fmt.Sprint(v.Interface())
}
