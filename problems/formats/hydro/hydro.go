// Package hydro reads the problems that Hydro exports, and its bare test data with a config.yaml.
package hydro

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

func configFile(dir pack.Node) pack.Node { return dir.Get("config.yaml", "config.yml") }

// Is reports whether a folder is such a problem.
func Is(root pack.Node) bool {
	if data := root.Get("testdata"); data.IsDir() {
		return root.Get("problem.yaml").Exists() || configFile(data).Exists() || data.Has(pack.IsHalf) && root.Has(isStatement)
	}
	return configFile(root).Exists() && root.Has(func(file pack.Node) bool { return pack.IsHalf(file) || inputName.MatchString(file.Name()) })
}

// config is testdata/config.yaml.
type config struct {
	Type        string             `yaml:"type"`
	Filename    string             `yaml:"filename"`
	CheckerType string             `yaml:"checker_type"`
	Checker     source             `yaml:"checker"`
	Interactor  source             `yaml:"interactor"`
	UserFiles   []string           `yaml:"user_extra_files"`
	JudgeFiles  []string           `yaml:"judge_extra_files"`
	Languages   []string           `yaml:"langs"`
	TimeRates   map[string]float64 `yaml:"time_limit_rate"`
	MemoryRates map[string]float64 `yaml:"memory_limit_rate"`
	Passes      int                `yaml:"multi_pass"`
	Cases       []testCase         `yaml:"cases"`
	Subtasks    []subtask          `yaml:"subtasks"`
	Limits      limits             `yaml:",inline"`
	Rest        pack.Rest          `yaml:",inline"`
}

type limits struct {
	Time   string `yaml:"time"`
	Memory string `yaml:"memory"`
}

// A source is a file's name, with or without its language.
type source struct{ File, Lang string }

func (s *source) UnmarshalYAML(decode func(any) error) error {
	if decode(&s.File) == nil {
		return nil
	}
	type plain source
	return decode((*plain)(s))
}

type reader struct {
	config
	data, file pack.Node
	p          *problems.Problem
}

// Read fills in p.
func Read(root pack.Node, p *problems.Problem) {
	r := &reader{data: root.Get("testdata"), p: p}
	if !r.data.IsDir() {
		r.data = root
	}
	r.file = configFile(r.data)
	r.file.YAML(r.file.Text(), &r.config)
	r.file.WarnUnread(r.Rest, "detail validator")
	if old := r.data.Get("config.ini"); old.Exists() && !r.file.Exists() {
		old.Refuse("the Vijos settings file")
	}
	if r.Passes > 1 {
		r.file.Refuse("multi-pass judging")
	}
	p.Limits = r.limits(limits{cmp.Or(r.Limits.Time, "1s"), cmp.Or(r.Limits.Memory, "256m")})
	if r.Filename != "" {
		p.InputFile, p.OutputFile = r.Filename+".in", r.Filename+".out"
	}
	r.judging()
	r.languages()
	r.tests()
	for _, name := range r.UserFiles {
		file := r.data.Get(name)
		if name == "compile.sh" || name == "execute.sh" {
			file.Refuse("a build or run script")
		}
		if file.Usable() {
			p.Supplied = append(p.Supplied, file.Supply("")...)
		}
	}
	describe(root, p)
}

func (r *reader) judging() {
	p := r.p
	switch r.Type {
	case "", "default":
	case "interactive":
		p.Kind, p.Interactor = problems.Interactive, r.program(r.Interactor, "interactor", problems.Testlib)
		return
	default:
		r.file.Refuse("Hydro's problem type %q", r.Type)
	}
	switch r.CheckerType {
	case "", "default":
	case "testlib":
		if name := r.Checker.File; name != "" && check.Known(name) {
			p.Compare.Mode = name
		} else {
			p.Checker = r.program(r.Checker, "checker", problems.Testlib)
		}
	case "kattis":
		p.Checker = r.program(r.Checker, "checker", problems.Kattis)
	default:
		r.file.Refuse("Hydro's checker type %q", r.CheckerType)
	}
}

func (r *reader) program(s source, role string, protocol problems.Protocol) *problems.Program {
	if s.File == "" {
		r.file.Failf("names no %s: add %[1]s: FILE", role)
		return nil
	}
	file, lang := r.data.Get(s.File), ""
	if s.Lang != "" && s.Lang != "auto" {
		lang = cmp.Or(language(s.Lang), s.Lang)
	}
	program := file.Program(protocol, lang)
	program.Time, program.RelativePoints = 10*time.Second, protocol == problems.Testlib
	for _, name := range r.JudgeFiles {
		if extra := r.data.Get(name); extra.Usable() && extra != file {
			program.Entry, program.Files = file.Name(), append(program.Files, extra.Files()...)
		}
	}
	return program
}

// language gives the ID for a name such as cc.cc17o2 or py.py3, or "" if that is not shipped.
func language(name string) string {
	family, dialect, _ := strings.Cut(name, ".")
	if dialect == "py2" || dialect == "pypy2" {
		return ""
	}
	return pack.LanguageID(family)
}

// languages gives each language the most generous rate among its dialects.
func (r *reader) languages() {
	p := r.p
	p.Languages = r.file.Languages(r.Languages, language)
	for _, name := range slices.Concat(slices.Collect(maps.Keys(r.TimeRates)), slices.Collect(maps.Keys(r.MemoryRates))) {
		if id := language(name); id != "" {
			pack.Put(&p.Rates, id, problems.Rate{
				Time: max(p.Rates[id].Time, r.TimeRates[name]), Memory: max(p.Rates[id].Memory, r.MemoryRates[name]),
			})
		}
	}
}

var amount = regexp.MustCompile(`^(\d+(?:\.\d*)?)\s*([a-z]*)$`)

func (r *reader) limits(l limits) problems.Limits {
	return problems.Limits{
		Time: r.file.Seconds(r.quantity(l.Time, "1s or 500ms", map[string]float64{"": 1e-3, "us": 1e-6, "ms": 1e-3, "s": 1})),
		Memory: r.file.Megabytes(r.quantity(l.Memory, "256m",
			map[string]float64{"": 1, "k": 1.0 / 1024, "kb": 1.0 / 1024, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024})),
	}
}

func (r *reader) quantity(text, example string, units map[string]float64) float64 {
	if text == "" {
		return 0
	}
	m := amount.FindStringSubmatch(strings.ToLower(text))
	if m == nil || units[m[2]] == 0 {
		r.file.Failf("has the limit %q, where one such as %s belongs", text, example)
		return 0
	}
	value, _ := strconv.ParseFloat(m[1], 64)
	return value * units[m[2]]
}
