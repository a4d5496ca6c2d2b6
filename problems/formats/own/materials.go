package own

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/suggest"
)

// statements reads statement.md and statement.LANG.md. A heading at the very top is the title, if none is set.
func (r *reader) statements() {
	for _, file := range r.root.Children() {
		base, lang, _ := strings.Cut(file.Stem(), ".")
		if file.Ext() == ".md" && strings.EqualFold(base, "statement") {
			pack.Put(&r.p.Statements, lang, file.Text())
		}
	}
	if heading, ok := strings.CutPrefix(r.p.Statements[""], "# "); ok && r.p.Title == "" {
		title, rest, _ := strings.Cut(heading, "\n")
		r.p.Title, r.p.Statements[""] = strings.TrimSpace(title), strings.TrimLeft(rest, "\n")
	}
	r.p.Attachments = append(r.p.Attachments, r.root.Get(attachmentsDir).Files()...)
}

func (r *reader) starters() {
	for _, file := range r.root.Get(startersDir).Walk() {
		switch id := pack.LanguageOf(file.Name()); {
		case id == "":
			file.Warnf("is ignored: it is in no language that Tryout ships")
		case r.p.Starters[id] != "":
			file.Failf("is a second starter for %s: keep one", id)
		default:
			pack.Put(&r.p.Starters, id, file.Text())
		}
	}
}

// supplied reads files/ and files-LANGUAGE/, and marks the drivers.
func (r *reader) supplied() {
	p := r.p
	p.Supplied = append(p.Supplied, r.root.Get(filesDir).Supply("")...)
	for _, dir := range r.root.Children() {
		if name, ok := strings.CutPrefix(strings.ToLower(dir.Name()), filesDir+"-"); ok && dir.IsDir() {
			id := pack.LanguageID(name)
			if id == "" {
				dir.Failf("is for the unknown language %q: %s", name, suggest.Advice(name, pack.LanguageIDs()))
			}
			p.Supplied = append(p.Supplied, dir.Supply(id)...)
		}
	}
	for _, name := range sortedKeys(r.m.Drivers) {
		id, driver := r.language("drivers."+name, name), r.m.Drivers[name]
		i := slices.IndexFunc(p.Supplied, func(f problems.Supplied) bool { return f.Language == id && f.Name == driver })
		if i < 0 {
			r.failAt("drivers."+name, "the driver is missing: put it at %s-%s/%s", filesDir, id, driver)
			continue
		}
		p.Supplied[i].Driver = true
	}
}

// notSource lists what may lie beside a checker under its name: notes, tests and what a compiler left.
var notSource = []string{"", ".md", ".txt", ".in", ".out", ".ans", ".h", ".o", ".exe", ".class"}

// program reads ROLE.EXT, with testlib.h if that lies beside it, or the folder ROLE.
func (r *reader) program(role string, settings *Program) *problems.Program {
	var sources []pack.Node
	for _, child := range r.root.Children() {
		if strings.EqualFold(child.Stem(), role) && (child.IsDir() || !slices.Contains(notSource, child.Ext())) {
			sources = append(sources, child)
		}
	}
	switch {
	case len(sources) > 1:
		sources[0].Failf("and %s are both the %s: keep one", sources[1].Name(), role)
		return nil
	case len(sources) == 0 && settings != nil:
		r.failAt(role, "there is no %s: add %[1]s.py, %[1]s.js, %[1]s.cpp or a folder %[1]s/", role)
		return nil
	case len(sources) == 0:
		return nil
	}
	s := cmp.Or(settings, &Program{})
	program := sources[0].Program(choose(r, role+".protocol", s.Protocol, protocols), s.Language)
	scripted := role == "checker" && (program.Language == "python" || program.Language == "javascript")
	if s.Protocol == "" && !scripted {
		program.Protocol = problems.Testlib
	}
	if sources[0].IsFile() && program.Language == "cpp" {
		program.Files = append(program.Files, r.root.Get("testlib.h").Files()...)
	}
	program.Entry, program.RelativePoints = s.Entry, s.RelativePoints
	program.Time = r.duration(role+".time_ms", s.TimeMS)
	return program
}
