package config

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"
)

// A Setting is a value in force, with where it came from.
type Setting struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// Settings lists those of the command that was parsed.
func (f *Files) Settings(ctx *kong.Context) []Setting {
	var settings []Setting
	for _, flag := range ctx.Flags() {
		if !isSetting(flag) {
			continue
		}
		s := Setting{Key: fileKey(flag.Name), Source: cmp.Or(variableOf(flag), "default")}
		if value := reflect.Indirect(flag.Target); value.IsValid() {
			s.Value = fmt.Sprint(value.Interface())
		}
		if i := slices.IndexFunc(ctx.Path, func(p *kong.Path) bool { return p.Flag == flag }); i >= 0 {
			if s.Source = "--" + flag.Name; ctx.Path[i].Resolved {
				s.Source = f.entries[s.Key].String()
			}
		}
		settings = append(settings, s)
	}
	return settings
}
