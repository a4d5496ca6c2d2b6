package formats_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/sandbox"
)

// fuzzFiles changes the content of one file of a sample package at a time. Every step'th file is a seed.
func fuzzFiles(f *testing.F, step int, check func(t *testing.T, changed files, name string)) {
	type place struct {
		in   files
		name string
	}
	var places []place
	for _, name := range fixtures(f) {
		sample := fixture(f, name)
		for _, file := range slices.Sorted(maps.Keys(sample)) {
			// Settings and statements are what has a syntax.
			if len(sample[file]) > 20 && !slices.Contains([]string{".c", ".cpp", ".java", ".h"}, path.Ext(file)) {
				places = append(places, place{sample, file})
			}
		}
	}
	for i := 0; i < len(places); i += step {
		f.Add(uint16(i), places[i].in[places[i].name])
	}
	f.Fuzz(func(t *testing.T, which uint16, content string) {
		at := places[int(which)%len(places)]
		check(t, at.in.with(files{at.name: content}), at.name)
	})
}

// readsSoundly demands an error that names a file, or else tests that deliver the sizes that they declare.
func readsSoundly(t *testing.T, sample files) {
	p, err := formats.Read(sample.fs(), "pkg")
	if err != nil {
		if !strings.HasPrefix(err.Error(), "pkg") {
			t.Errorf("the error names no file: %v", err)
		}
		return
	}
	for _, test := range p.Tests {
		for _, blob := range []*sandbox.Blob{test.Input, test.Expected} {
			var out strings.Builder
			if n, err := blob.WriteTo(&out); err != nil || n != blob.Size() || strings.Contains(out.String(), "\r") {
				t.Errorf("test %s declares %d bytes and gives %q, %v", test.Name, blob.Size(), out.String(), err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	fuzzFiles(f, 1, func(t *testing.T, changed files, _ string) { readsSoundly(t, changed) })
}

func FuzzReadWithAnotherFile(f *testing.F) {
	var samples []files
	for i, name := range fixtures(f) {
		samples = append(samples, fixture(f, name))
		for _, file := range slices.Sorted(maps.Keys(samples[i])) {
			if strings.Contains(file, "1") {
				f.Add(uint8(i), strings.Replace(file, "1", "9", 1))
			}
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, name string) {
		if sandbox.CheckName(name) == nil {
			readsSoundly(t, samples[int(which)%len(samples)].with(files{name: "1\n"}))
		}
	})
}

func FuzzWhatIsReadSurvivesWriting(f *testing.F) {
	fuzzFiles(f, 1, func(t *testing.T, changed files, _ string) {
		if p, err := formats.Read(changed.fs(), "pkg"); err == nil {
			roundTrip(t, p, t.TempDir())
		}
	})
}

func FuzzSavingOnWindowsChangesNothing(f *testing.F) {
	fuzzFiles(f, 2, func(t *testing.T, changed files, name string) {
		text := changed[name]
		if keepsItsBytes(name) || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\uFEFF\x00") {
			return
		}
		if p, err := formats.Read(changed.fs(), "pkg"); err == nil {
			saved := changed.with(files{name: "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")})
			same(t, essence(*p), essence(*mustRead(t, saved)))
		}
	})
}
