package grading

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/language"
)

// namedFiles is how many files a warning names.
const namedFiles = 20

// handedIn makes solutions of the files beneath a class's folder, and warns of those that are none, lest a student be missed.
// A main file in a folder of its own is one solution with the files that it uses.
func handedIn(catalog *language.Catalog, files []string, folder, problem string) (found []Solution, warnings []string, err error) {
	if !liesIn(folder, problem) {
		files = slices.DeleteFunc(files, func(file string) bool { return liesIn(file, problem) })
	}
	leadsFolder := func(file string) bool {
		return stem(file) == "main" && isSource(catalog, file) && filepath.Dir(file) != filepath.Clean(folder)
	}
	used := map[string]bool{}
	for _, file := range files {
		if leadsFolder(file) {
			for _, name := range companions(file, nil) {
				used[filepath.Join(filepath.Dir(file), name)] = true
			}
		}
	}
	var others []string
	for _, file := range files {
		switch own := leadsFolder(file); {
		case used[file] && !own:
		case isSource(catalog, file):
			found = append(found, Solution{Path: file, Tests: problem, Assigned: true, ownFolder: own})
		case !liesIn(file, problem):
			others = append(others, file)
		}
	}
	if len(found) == 0 {
		return nil, nil, fmt.Errorf("No solutions found in or beneath %s: no file there has a language's extension", folder)
	}
	if more := len(others) - namedFiles; more > 0 {
		others = append(others[:namedFiles], fmt.Sprintf("and %d more", more))
	}
	if len(others) > 0 {
		warnings = []string{"not graded, for want of a language's extension: " + strings.Join(others, ", ")}
	}
	return found, warnings, nil
}

// liesIn reports whether path is top, or is beneath it.
func liesIn(path, top string) bool {
	path, _ = filepath.Abs(path) // without a working folder, neither would have been found
	top, _ = filepath.Abs(top)
	within, err := filepath.Rel(top, path)
	return err == nil && filepath.IsLocal(within)
}
