package language_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language"
)

func TestCheckFlags(t *testing.T) {
	for _, row := range []struct {
		language         string
		allowed, refused []string
	}{
		{
			"cpp",
			[]string{"-O2 -std=c++20 -lm -Wall -Wextra -Werror=vla", "-DONLINE_JUDGE -D N=5 -Iinclude -I .", "-static -s -pthread -fwrapv"},
			[]string{
				"-fplugin=./a.so", "-wrapper a", "-B.", "-specs=a", "@options", "-Wl,-T,a", "-Wp,-MD,a", "-Wa,-a", "-o a", "-x c",
				"-I/usr", "-I ../a", "-Ia/../..", "-include a.h", "-D", "-D -o", "-fuse-ld=a", "-fsanitize=address", "-O2 a.c",
			},
		},
		{"java", []string{"-g -Xlint:all -encoding UTF-8 --release 11"}, []string{"-J-Xmx9g", "-processor A", "-Xplugin:a", "-d a", "--release", "-O2"}},
		{"python", []string{""}, []string{"-O"}},
	} {
		l, err := language.Builtin().Find(row.language)
		if err != nil {
			t.Fatal(err)
		}
		for _, flags := range row.allowed {
			if err := l.CheckFlags(strings.Fields(flags)); err != nil {
				t.Errorf("%s %s: %v", l.ID, flags, err)
			}
		}
		for _, flags := range row.refused {
			if l.CheckFlags(strings.Fields(flags)) == nil {
				t.Errorf("%s %s is allowed", l.ID, flags)
			}
		}
	}
}
