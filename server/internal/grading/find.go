// Package grading finds the solutions in a learner's folder, pairs them with their tests, and has them judged.
package grading

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/language"
)

// A Solution is a file to judge.
type Solution struct {
	Path string
	// Tests is the problem's folder or ZIP. If there is none, Err matches formats.ErrNoProblem and says where it was sought.
	Tests string
	Err   error
	// Assigned says that the tests were named for it, and were not found beside it.
	Assigned bool
	// ownFolder says that it was handed in with the files beside it, which are thus nobody else's.
	ownFolder bool
}

var (
	// taskStem is how stepik-grader names a solution.
	taskStem = regexp.MustCompile(`^task\d*(_\d+)?$`)
	// toolStem is how the files are named that test a solution or package it.
	toolStem = regexp.MustCompile(`^(checker|interactor|validator|generator|conftest|tryout_pytest|setup|__init__|test_.*|.*_test)$`)
)

// Find lists the solutions at path, which is one or a folder of them, in order of their paths.
// With a problem, they are what was handed in. Without, it takes the files that are named as tasks or
// have tests beside them; failing those, every source file for which there are tests.
func Find(catalog *language.Catalog, path, problem string) (found []Solution, warnings []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if !info.IsDir() && problem != "" {
		return []Solution{{Path: path, Tests: problem, Assigned: true}}, nil, nil
	}
	if !info.IsDir() {
		return []Solution{pair(path, "")}, nil, nil
	}
	var files []string
	if err := walk(path, func(file string) { files = append(files, file) }); err != nil {
		return nil, nil, err
	}
	if problem != "" {
		return handedIn(catalog, files, path, problem)
	}
	if found = choose(slices.DeleteFunc(files, func(file string) bool { return !isSource(catalog, file) }), path); len(found) == 0 {
		return nil, nil, fmt.Errorf("No solutions found in or beneath %s: looked for files such as task1_2.py, "+
			"and for source files beside their tests; if the tests lie elsewhere, name them with --problem", path)
	}
	return found, nil, nil
}

func isSource(catalog *language.Catalog, file string) bool {
	_, ok := catalog.ForFile(file)
	return ok
}

// choose finds the solutions among source files, with folder's tests for those that have none.
func choose(sources []string, folder string) (found []Solution) {
	sources = slices.DeleteFunc(sources, func(file string) bool { return toolStem.MatchString(stem(file)) || isSpare(file) })
	for _, file := range evident(sources) {
		found = append(found, pair(file, folder))
	}
	if len(found) > 0 {
		return found
	}
	for _, file := range sources {
		if s := pair(file, folder); s.Err == nil {
			found = append(found, s)
		}
	}
	return found
}

// evident picks the sources that are solutions by their name or their place.
func evident(sources []string) []string {
	var chosen []string
	besideTests, imported := map[string]bool{}, map[string]bool{}
	for _, file := range sources {
		dir := filepath.Dir(file)
		if _, known := besideTests[dir]; !known && !isTask(file) {
			besideTests[dir] = formats.HasTestsFolder(dir)
		}
		if isTask(file) || besideTests[dir] || hasSuite(file) {
			chosen = append(chosen, file)
		}
	}
	for _, file := range chosen {
		if dir := filepath.Dir(file); besideTests[dir] {
			for _, name := range companions(file, nil) {
				imported[filepath.Join(dir, name)] = true
			}
		}
	}
	return slices.DeleteFunc(chosen, func(file string) bool { return imported[file] && !isTask(file) })
}

func pair(file, folder string) Solution {
	tests, err := formats.TestsBeside(file)
	if err != nil && folder != "" && formats.HasTests(folder) {
		return Solution{Path: file, Tests: folder, Assigned: true}
	}
	return Solution{Path: file, Tests: tests, Err: err}
}

func isTask(file string) bool { return taskStem.MatchString(stem(file)) }

// isSpare reports whether a file is the empty one that a download leaves for a second solution.
func isSpare(file string) bool {
	if !isTask(file) || !strings.HasSuffix(stem(file), "_2") {
		return false
	}
	info, err := os.Stat(file)
	return err == nil && info.Size() == 0
}

func hasSuite(file string) bool {
	return exists(filepath.Join(filepath.Dir(file), stem(file)+"_test.py")) || exists(filepath.Join(filepath.Dir(file), "test_"+stem(file)+".py"))
}

func stem(file string) string {
	return strings.ToLower(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// walk visits the files beneath top, but for hidden ones and those of installed packages and of a server's data.
func walk(top string, visit func(file string)) error {
	// The separator makes a top that is a link count as the folder that it leads to.
	start := filepath.Clean(top) + string(filepath.Separator)
	return filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == start {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if !entry.IsDir() {
			if !hidden {
				visit(path)
			}
			return nil
		}
		if hidden || slices.Contains([]string{"node_modules", "__pycache__", "__MACOSX", "tryout-data"}, entry.Name()) ||
			exists(filepath.Join(path, "pyvenv.cfg")) {
			return fs.SkipDir
		}
		return nil
	})
}
