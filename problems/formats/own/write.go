package own

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/sandbox"
)

type writer struct {
	disk
	p *problems.Problem
	m Manifest
	// names maps each test's name to the one it has on disk, which differs only if no file could bear it.
	names map[string]string
}

// Write saves p into an empty folder.
func Write(p *problems.Problem, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	w := &writer{disk: disk{root: root, taken: map[string]bool{}}, p: p, names: map[string]string{}}
	w.settings()
	w.m.Checker = w.program("checker", p.Checker)
	w.m.Interactor = w.program("interactor", p.Interactor)
	w.materials()
	w.tests()
	w.groups()
	w.solutions()
	w.manifest()
	if w.err == nil {
		w.order()
	}
	return w.err
}

func (w *writer) settings() {
	p := w.p
	w.m = Manifest{
		Format: Version, Title: p.Title, Function: p.Function, SolutionName: p.SolutionName,
		InputFile: p.InputFile, OutputFile: p.OutputFile, Languages: p.Languages, Engine: string(p.Engine),
		Kind: string(p.Kind), ShowFeedback: p.ShowFeedback, Limits: limitsOf(p.Limits), Scoring: scoringOf(p.Scoring),
	}
	if !reflect.ValueOf(p.Compare).IsZero() {
		w.m.Compare = (*Compare)(&p.Compare)
	}
	if c := p.Calibration; c != nil && p.Limits.Time == 0 {
		w.m.Calibration = &Calibration{c.Multiplier, milliseconds(c.Resolution)}
	}
	for id, rate := range p.Rates {
		pack.Put(&w.m.Rates, id, Rate(rate))
	}
}

func (w *writer) program(role string, program *problems.Program) *Program {
	if program == nil {
		return nil
	}
	s := &Program{
		Protocol: spell(program.Protocol, protocols), TimeMS: milliseconds(program.Time), RelativePoints: program.RelativePoints,
	}
	// Java ties a file's name to its class.
	if files := program.Files; len(files) == 1 && program.Language != "java" {
		w.file(role+path.Ext(pack.FileName(program.Language)), files[0].Content)
		return s
	}
	w.files(role, program.Files)
	s.Language, s.Entry = program.Language, program.Entry
	return s
}

func (w *writer) materials() {
	for lang, statement := range w.p.Statements {
		stem := strings.TrimSuffix("statement."+portable(strings.ReplaceAll(lang, "/", "-")), ".")
		w.file(stem+".md", sandbox.Text(statement))
	}
	w.files(attachmentsDir, w.p.Attachments)
	for id, code := range w.p.Starters {
		w.file(path.Join(startersDir, pack.FileName(id)), sandbox.Text(code))
	}
	for _, f := range w.p.Supplied {
		w.file(path.Join(strings.TrimSuffix(filesDir+"-"+f.Language, "-"), f.Name), f.Content)
		if f.Driver {
			pack.Put(&w.m.Drivers, f.Language, f.Name)
		}
	}
}

func (w *writer) solutions() {
	builtin, used := builtinLabels(), map[string]*problems.Label{}
	for _, s := range w.p.Solutions {
		label := s.Label
		for n := 2; used[label.Name] != nil && !reflect.DeepEqual(label, *used[label.Name]); n++ {
			label.Name = fmt.Sprintf("%s_%d", s.Label.Name, n)
		}
		used[label.Name] = &label
		if !reflect.DeepEqual(label, builtin[label.Name]) {
			written := Label{Allowed: label.Allowed, Required: label.Required, PartialScore: label.PartialScore}
			for _, promise := range label.Also {
				written.Also = append(written.Also, Promise(promise))
			}
			pack.Put(&w.m.Labels, label.Name, written)
		}
		name := path.Join(solutionsDir, label.Name, portable(path.Base(s.Path)))
		if len(s.Files) != 1 || s.Files[0].Name != path.Base(s.Path) {
			w.files(w.unique(name, ""), s.Files)
			continue
		}
		ext := path.Ext(name)
		if s.Language == "python2" {
			ext = ".py2"
		}
		w.file(w.unique(pack.TrimExt(name), ext)+ext, s.Files[0].Content)
	}
	for _, example := range w.p.Examples {
		note := cmp.Or(path.Ext(pack.TrimExt(example.Name)), ".example")
		stem := path.Join(examplesDir, statusFolders[example.Want], portable(w.names[example.Test]+note))
		w.file(w.unique(stem, ".out")+".out", example.Output)
	}
}

// order reads the folder back, and spells out the order of the tests if their names do not give it.
func (w *writer) order() {
	var back problems.Problem
	root := pack.Root(w.root.FS(), w.p.ID)
	Read(root, &back)
	w.err = root.Err()
	if slices.EqualFunc(w.p.Tests, back.Tests, func(a, b problems.Test) bool { return w.names[a.Name] == b.Name }) {
		return
	}
	natural := map[string][]string{}
	for _, test := range back.Tests {
		natural[folderOf(test.Name)] = append(natural[folderOf(test.Name)], test.Name)
	}
	names := make([]string, len(w.p.Tests))
	for i, test := range w.p.Tests {
		names[i] = w.names[test.Name]
	}
	for len(names) > 0 {
		next, count := names[0], 1
		if all := natural[folderOf(next)]; len(all) > 1 && len(all) <= len(names) && slices.Equal(all, names[:len(all)]) {
			next, count = path.Join(folderOf(next), "*"), len(all)
		}
		w.m.Order, names = append(w.m.Order, next), names[count:]
	}
	w.manifest()
}

func (w *writer) manifest() {
	data, err := w.m.Marshal()
	w.err = cmp.Or(w.err, err, w.root.WriteFile(ManifestName, data, 0o644))
}

func milliseconds(d time.Duration) int64 { return (d + time.Millisecond - 1).Milliseconds() }

func limitsOf(l problems.Limits) Limits {
	const mb = 1 << 20
	return Limits{milliseconds(l.Time), (l.Memory + mb - 1) / mb, (l.Output + mb - 1) / mb}
}

func scoringOf(s problems.Scoring) Scoring {
	return Scoring{
		Aggregate: s.Aggregate, Points: s.Points, Best: s.Best, RejectPoints: s.RejectPoints, Script: s.Script,
		StopOnFailure: s.StopOnFailure, Accept: string(s.Accept), Precedence: s.Precedence,
	}
}
