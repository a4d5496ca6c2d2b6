package sandbox_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
)

func TestCheckFiles(t *testing.T) {
	for names, want := range map[string]string{
		"main.py lib/util.py задача.py -x.c": "",
		"../up.py":               "inside the work folder",
		"/etc/passwd":            "inside the work folder",
		"a/../b":                 "inside the work folder",
		".":                      "inside the work folder",
		`..\up.py`:               "backslash",
		"C:x":                    "colon",
		"a\x00b":                 "control",
		strings.Repeat("n", 256): "longer than",
		"a.py a.py":              "two files",
		"lib/a/b.py lib":         "both a file and the folder",
	} {
		var files []sandbox.File
		for name := range strings.FieldsSeq(names) {
			files = append(files, sandbox.File{Name: name})
		}
		err := sandbox.CheckFiles(files)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", names, err, want)
		}
	}
}

func TestCollects(t *testing.T) {
	spec := sandbox.Spec{Collect: []string{"*.class", "out/score.txt"}}
	for name, want := range map[string]bool{"A.class": true, "a/b/A.class": true, "out/score.txt": true, "score.txt": false, "A.java": false} {
		if spec.Collects(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
