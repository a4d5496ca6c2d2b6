package cli

import (
	"slices"
	"strings"
	"testing"
)

// Respelling leaves our own spelling alone, and leaves what follows "--" to be paths.
func FuzzRespell(f *testing.F) {
	for _, line := range []string{
		"--mode 4 --dir a --number=5 --verbose", "--config c grade --file a.py --lang ru", "--serve --port 1 --root=r --ai-hints",
		"run --mode 1", "--purge-history=x --quiet", "--insights --export-progress md", "grade --file a.py -- b.py", "--mode 3 -- --lint",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		got, err := respell(slices.Clone(args))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "--") {
				t.Errorf("the error names no flag: %v", err)
			}
			return
		}
		if slices.Equal(got, args) {
			return
		}
		given, rest, _ := takeGraderFlags(args)
		if len(given) == 0 {
			t.Errorf("our own spelling became %q", got)
		}
		// Before them may come the one that a flag names.
		if end := slices.Index(rest, "--"); end >= 0 && end < len(rest)-1 && args[0] != "--config" && given["--purge-history"] != "--" {
			paths, gotPaths := rest[end+1:], got[slices.Index(got, "--")+1:]
			if named := len(gotPaths) - len(paths); !slices.Contains(got, "--") || named < 0 || named > 1 || !slices.Equal(gotPaths[named:], paths) {
				t.Errorf("the paths %q became %q", paths, got)
			}
		}
	})
}
