// Package formats loads a problem from whatever folder or ZIP its author has, and writes it in Tryout's own format.
// Each format is a package beneath this one. Test data stays on disk until it is needed.
//
// A package that needs a feature which Tryout lacks gives an error that matches [errors.ErrUnsupported].
package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/score"
)

// ErrNoProblem is the cause when a folder or ZIP is in no format that Tryout reads.
var ErrNoProblem = errors.New("holds no problem")

// Read loads and checks the problem in fsys, whatever its format. Messages call fsys by name,
// whose last part, without any ".zip" or ".json", is the problem's ID. The Problem reads from fsys for as long as it is used.
func Read(fsys fs.FS, name string) (*problems.Problem, error) { return Course{}.read(fsys, name) }

func (c Course) read(fsys fs.FS, name string) (*problems.Problem, error) {
	top := pack.Root(fsys, name)
	top.SetEncoding(c.Encoding)
	root, f := unwrap(top)
	if f == nil {
		return nil, cmp.Or(top.Err(), fmt.Errorf("%s %w: it needs tests such as 1.in and 1.out, "+
			"or to be a Tryout, Kattis, Polygon, Hydro, NoldOJ or stepik-grader package", name, ErrNoProblem))
	}
	p := &problems.Problem{ID: top.Name()}
	if top.Ext() == ".zip" || top.Ext() == ".json" {
		p.ID = pack.TrimExt(p.ID)
	}
	f.read(root, p)
	if root.Err() == nil {
		validate(root, p)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	p.Title, p.Warnings = cmp.Or(p.Title, p.ID), append(root.Warnings(), score.Warnings(p)...)
	return p, nil
}
