package grading

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/formats/stepik"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/lazy"
)

var fileName = lazy.Regexp(`[\pL\pN_][\pL\pN_.-]*\.[\pL\pN]+`)

// A Served course is judged as a Grader would, for solutions that are typed elsewhere: those on disk stand in for them.
type Served struct {
	formats.Course
	Languages *language.Catalog
	// Root is the course's folder. Nothing outside it counts.
	Root string
	// Neighbours gives programs the files beside the solutions that these, the tests or the statement name.
	// Any program can print them, so it is for a course with nothing to hide.
	Neighbours bool
}

// Open loads the problem at path.
func (s Served) Open(path string) (*problems.Problem, io.Closer, error) {
	p, closer, err := s.Course.Open(path)
	if err != nil || !stepik.Made(p) {
		return p, closer, err
	}
	for _, dir := range s.homes(path) {
		solutions := s.solutionsIn(dir, path)
		if len(solutions) == 0 && dir != path {
			continue
		}
		if p, err = s.ForSolutionIn(dir, p); err == nil && s.Neighbours {
			p, err = supply(s.Course, p, dir, namedByTask(dir, solutions, p))
		}
		if err != nil {
			_ = closer.Close() // it was only read
			return nil, nil, err
		}
	}
	return s.Limited(p), closer, nil
}

// Outside returns the folder above a problem if that has a solution named like it, and else "".
// No other file outside the problem's folder bears on what Open gives.
func (s Served) Outside(path string) string {
	for _, l := range s.Languages.All() {
		for _, extension := range l.Extensions {
			if path != s.Root && exists(path+extension) {
				return filepath.Dir(path)
			}
		}
	}
	return ""
}

// homes lists the folders whose solutions may have their tests at path. A problem in a ZIP has none.
func (s Served) homes(path string) []string {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil
	}
	homes := []string{path}
	if above := s.Outside(path); above != "" {
		homes = append(homes, above)
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			homes = append(homes, filepath.Join(path, entry.Name()))
		}
	}
	return homes
}

// solutionsIn names the solutions directly in dir that have their tests at path.
func (s Served) solutionsIn(dir, path string) []string {
	var sources, names []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isSource(s.Languages, entry.Name()) && entry.Type().IsRegular() {
			sources = append(sources, filepath.Join(dir, entry.Name()))
		}
	}
	for _, solution := range choose(sources, "") {
		if solution.Tests == path {
			names = append(names, filepath.Base(solution.Path))
		}
	}
	return names
}

func namedByTask(dir string, solutions []string, p *problems.Problem) []string {
	n := neighboursIn(dir, solutions...)
	for _, solution := range solutions {
		n.takeFor(solution)
	}
	n.takeForTests(p.Tests)
	for _, name := range fileName().FindAllString(p.Statements[""], -1) {
		if !code.MatchString(name) {
			n.take(name)
		}
	}
	return n.names()
}
