package formats

import (
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/formats/stepik"
)

// A Course holds what a learner has set for tests in stepik-grader's formats, which have no settings of their own.
// It changes no other problem.
type Course struct {
	Limits problems.Limits
	// Encoding is that of test files without a byte order mark. Nil means UTF-8.
	Encoding encoding.Encoding
}

// Open is the package's Open, in the course's encoding.
func (c Course) Open(path string) (*problems.Problem, io.Closer, error) {
	fsys, closer, err := mount(path)
	if err != nil {
		return nil, nil, err
	}
	p, err := c.read(fsys, displayName(path))
	if err != nil {
		return nil, nil, errors.Join(err, closer.Close())
	}
	return p, closer, nil
}

// ForSolutionIn adapts a problem to the course's limits, and to the meta.json and task.md in a solution's folder.
func (c Course) ForSolutionIn(dir string, p *problems.Problem) (*problems.Problem, error) {
	root := pack.Root(os.DirFS(dir), displayName(dir))
	p = stepik.Adapt(c.Limited(p), root)
	return p, root.Err()
}

// Limited adapts a problem to the course's limits alone.
func (c Course) Limited(p *problems.Problem) *problems.Problem { return stepik.Limited(p, c.Limits) }
