// Package kattis reads Kattis and ICPC problem packages: the legacy format, 2025-09 with its drafts,
// and DOMjudge's additions.
package kattis

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
)

// Is reports whether a folder is such a package. DOMjudge's may have no problem.yaml.
func Is(root pack.Node) bool {
	data := root.Get("data")
	return data.IsDir() && (root.Get("problem.yaml").Exists() || data.Get("secret").IsDir() || data.Get("sample").IsDir())
}

// config is problem.yaml.
type config struct {
	Version    string     `yaml:"problem_format_version"`
	Name       any        `yaml:"name"`
	Type       pack.Words `yaml:"type"`
	Validation pack.Words `yaml:"validation"`
	Flags      pack.Words `yaml:"validator_flags"`
	Languages  pack.Words `yaml:"languages"`
	Limits     struct {
		Time           float64 `yaml:"time_limit"`
		Resolution     float64 `yaml:"time_resolution"`
		Multiplier     float64 `yaml:"time_multiplier"`
		Memory         float64 `yaml:"memory"`
		Output         float64 `yaml:"output"`
		ValidationTime float64 `yaml:"validation_time"`
		Multipliers    struct {
			Accepted float64   `yaml:"ac_to_time_limit"`
			Rest     pack.Rest `yaml:",inline"`
		} `yaml:"time_multipliers"`
		Rest pack.Rest `yaml:",inline"`
	} `yaml:"limits"`
	Grading, Scoring struct {
		Objective string    `yaml:"objective"`
		Rest      pack.Rest `yaml:",inline"`
	}
	Constants map[string]any `yaml:"constants"`
	Rest      pack.Rest      `yaml:",inline"`
}

type reader struct {
	config
	root, file pack.Node
	p          *problems.Problem
	legacy     bool
}

// Read fills in p.
func Read(root pack.Node, p *problems.Problem) {
	r := &reader{root: root, file: root.Get("problem.yaml"), p: p}
	r.file.YAML(r.file.Text(), &r.config)
	r.legacy = r.Version == "" || strings.HasPrefix(r.Version, "legacy")
	if !r.legacy && !slices.Contains([]string{"2023-07", "2025-09", "draft"}, strings.TrimSuffix(r.Version, "-draft")) {
		r.file.Refuse("version %s of the Kattis format", r.Version)
	}
	r.warnUnread()
	r.kind()
	r.limits()
	r.validator()
	r.data()
	r.statements()
	r.includes()
	r.submissions()
	if !slices.Contains(r.Languages, "all") {
		p.Languages = r.file.Languages(r.Languages, pack.LanguageID)
	}
	if p.Kind == problems.SubmitAnswer && len(p.Tests) > 1 {
		r.file.Refuse("a separate submitted answer for each test")
	}
}

func (r *reader) warnUnread() {
	r.file.WarnUnread(r.Rest, "uuid version credits author source source_url license rights_owner embargo_until keywords allow_file_writing")
	r.file.WarnUnread(r.Limits.Rest, "time_safety_margin compilation_time compilation_memory validation_memory validation_output validation_passes")
	r.file.WarnUnread(r.Limits.Multipliers.Rest, "time_limit_to_tle")
	r.file.WarnUnread(r.Grading.Rest, "show_test_data_groups")
	r.file.WarnUnread(r.Scoring.Rest, "show_test_data_groups")
}

// is reports whether a word is in the type or, where the legacy format has it, the validation.
func (r *reader) is(word string) bool {
	return slices.Contains(r.Type, word) || slices.Contains(r.Validation, word)
}

func (r *reader) kind() {
	for _, word := range slices.Concat(r.Type, r.Validation) {
		switch word {
		case "pass-fail", "scoring", "default", "custom", "score":
		case "interactive":
			r.p.Kind = problems.Interactive
		case "submit-answer":
			r.p.Kind = problems.SubmitAnswer
		default:
			r.file.Refuse("%s judging", word)
		}
	}
	if r.Grading.Objective == "min" || r.Scoring.Objective == "min" {
		r.file.Refuse("scores where lower is better (objective: min)")
	}
	if dir := r.root.Get("static_validator"); dir.Exists() {
		dir.Refuse("a static validator")
	}
}

func (r *reader) limits() {
	l := r.Limits
	r.p.Limits = problems.Limits{
		Time: r.file.Seconds(l.Time), Memory: r.file.Megabytes(cmp.Or(l.Memory, 2048)), Output: r.file.Megabytes(l.Output),
	}
	file := r.root.Get(".timelimit")
	given := strings.TrimSpace(file.Text())
	if given == "" {
		file, given = r.root.Get(domjudgeFile), r.domjudge("timelimit")
	}
	if r.p.Limits.Time == 0 && given != "" {
		seconds, err := strconv.ParseFloat(given, 64)
		if err != nil {
			file.Failf("gives the time limit %q: write it as a number of seconds, such as 2.5", given)
		}
		r.p.Limits.Time = file.Seconds(seconds)
	}
	if r.p.Limits.Time == 0 {
		usual := 2.0
		if r.legacy {
			usual = 5
		}
		r.p.Calibration = &problems.Calibration{
			Multiplier: cmp.Or(l.Multipliers.Accepted, l.Multiplier, usual), Resolution: r.file.Seconds(cmp.Or(l.Resolution, 1)),
		}
	}
}

const domjudgeFile = "domjudge-problem.ini"

// domjudge returns the value of a key in DOMjudge's settings.
func (r *reader) domjudge(key string) string {
	line := regexp.MustCompile(`(?mi)^[\pZ\t]*` + key + `[\pZ\t]*=[\pZ\t]*(?:"(.*?)"|'(.*?)'|([^;#\n]*))`)
	if m := line.FindStringSubmatch(r.root.Get(domjudgeFile).Text()); m != nil {
		return strings.TrimSpace(m[1] + m[2] + m[3])
	}
	return ""
}
