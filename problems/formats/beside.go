package formats

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// TestsBeside finds the problem that a solution file answers. It takes the first of these to hold tests:
// the solution's folder if that has tests/, a sibling folder named like the file, the solution's folder,
// the folder above, and the problem in whose solutions/ or submissions/ the file lies.
// The error matches ErrNoProblem and says where it looked.
func TestsBeside(solution string) (string, error) {
	dir := filepath.Dir(solution)
	above := filepath.Join(dir, "..")
	namesake := strings.TrimSuffix(solution, filepath.Ext(solution))
	labelled := func(n pack.Node) bool {
		abs, _ := filepath.Abs(above)
		return n.Get("solutions", "submissions").Name() == filepath.Base(abs) && isProblem(n)
	}
	for _, place := range []struct {
		dir   string
		holds func(pack.Node) bool
	}{
		{dir, hasTestsFolder},
		{namesake, isProblem},
		{dir, isProblem},
		{above, isProblem},
		{filepath.Join(above, ".."), labelled},
	} {
		if holds(place.dir, place.holds) {
			return place.dir, nil
		}
	}
	return "", fmt.Errorf("No tests found for %s: looked in %s, %s, %s and %s; name them with --problem%.0w",
		solution, filepath.Join(dir, "tests"), namesake, dir, above, ErrNoProblem)
}

// HasTests reports whether a folder is a problem.
func HasTests(dir string) bool { return holds(dir, isProblem) }

// HasTestsFolder reports whether a folder is a problem with a tests/ folder.
func HasTestsFolder(dir string) bool { return holds(dir, hasTestsFolder) }

func hasTestsFolder(dir pack.Node) bool { return dir.Get("tests").IsDir() && isProblem(dir) }

func isProblem(dir pack.Node) bool { return recognise(dir, inferred) != nil }

func holds(dir string, match func(pack.Node) bool) bool {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	return match(pack.Root(root.FS(), dir))
}
