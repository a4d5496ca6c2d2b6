package kattis

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats/internal/pack"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// A rule is an entry of submissions.yaml.
type rule struct {
	Language  string     `yaml:"language"`
	Permitted []string   `yaml:"permitted"`
	Required  []string   `yaml:"required"`
	Score     scoreRange `yaml:"score"`
	// Rest has the rules for single groups, and those about messages, entry points and the time limit.
	Rest pack.Rest `yaml:",inline"`
}

func (r *reader) submissions() {
	top := r.root.Get("submissions")
	var rules map[string]rule
	file := top.Get("submissions.yaml")
	file.YAML(file.Text(), &rules)
	patterns := slices.Sorted(maps.Keys(rules))
	promises := map[string][]problems.Promise{}
	for _, pattern := range patterns {
		rules[pattern].check(file, pattern)
		promises[pattern] = r.promises(file, rules[pattern])
	}
	for _, dir := range top.Children() {
		for _, source := range dir.Children() {
			label, known := r.label(dir.Name())
			solution := source.Solution(r.root, label)
			solution.Language = r.language(source)
			for _, pattern := range patterns {
				glob := compileGlob(pattern)
				if whole := glob(dir.Name()); whole || glob(source.Rel(top)) {
					known = rules[pattern].apply(&solution, whole) || known || promises[pattern] != nil
					solution.Label.Also = append(solution.Label.Also, promises[pattern]...)
				}
			}
			if !known {
				dir.Warnf("is ignored: the format gives that name no verdict")
				break
			}
			if solution.Files = r.withConstants(solution.Files); r.p.Kind == problems.SubmitAnswer {
				solution.Language = ""
			}
			r.p.Solutions = append(r.p.Solutions, solution)
		}
	}
}

// label returns what a folder promises, and whether the format gives its name a meaning.
func (r *reader) label(name string) (problems.Label, bool) {
	slow := verdict.TimeLimitExceeded
	var label problems.Label
	var legacyToo []verdict.Status
	switch name = strings.ToLower(name); name {
	case "accepted":
		label = pack.Failing(name)
	case "partially_accepted":
		label = pack.PartialScore(name)
	case "wrong_answer":
		label = pack.Failing(name, pack.Wrong()...)
	case "time_limit_exceeded":
		label, legacyToo = pack.Failing(name, slow), pack.Wrong()
	case "run_time_error":
		label, legacyToo = pack.Failing(name, pack.Crashes()...), append(pack.Wrong(), slow)
	case "rejected":
		label = pack.Failing(name, pack.Failures()...)
	case "brute_force":
		label = pack.Failing(name, append(pack.Crashes(), slow)...)
	default:
		return pack.Tolerating(pack.Failing(name), pack.Failures()...), false
	}
	if r.legacy {
		label = pack.Tolerating(label, legacyToo...)
	}
	return label, true
}

func (rule rule) check(file pack.Node, pattern string) {
	for _, name := range slices.Concat(rule.Permitted, rule.Required) {
		if statuses([]string{name}) == nil {
			file.Failf("has the verdict %q for %s, where AC, WA, TLE or RTE belongs", name, pattern)
		}
	}
}

// apply reports whether the rule promises anything. One for a whole folder replaces the folder's promise,
// and any other narrows it.
func (rule rule) apply(s *problems.Solution, whole bool) bool {
	if rule.Language != "" {
		if s.Language = pack.LanguageID(rule.Language); s.Language == "" {
			s.Language = rule.Language
		}
	}
	if permitted := statuses(rule.Permitted); whole && permitted != nil {
		s.Label.Allowed = permitted
	} else if permitted != nil {
		s.Label.Allowed = slices.DeleteFunc(permitted, func(status verdict.Status) bool { return !slices.Contains(s.Label.Allowed, status) })
	}
	if rule.Required != nil {
		s.Label.Required = statuses(rule.Required)
	}
	return rule.Permitted != nil || rule.Required != nil
}

func statuses(verdicts []string) (all []verdict.Status) {
	for _, v := range verdicts {
		switch v {
		case "AC":
			all = append(all, verdict.Accepted)
		case "WA":
			all = append(all, pack.Wrong()...)
		case "TLE":
			all = append(all, verdict.TimeLimitExceeded)
		case "RTE":
			all = append(all, pack.Crashes()...)
		}
	}
	return all
}

// compileGlob takes a pattern with * and {a,b}. One whose braces do not pair matches nothing.
func compileGlob(pattern string) func(name string) bool {
	expression := strings.NewReplacer(`\*`, "[^/]*", `\{`, "(?:", `\}`, ")", ",", "|").Replace(regexp.QuoteMeta(path.Clean(pattern)))
	glob, err := regexp.Compile("^(?:" + expression + ")$")
	return func(name string) bool { return err == nil && glob.MatchString(name) }
}
