package judge_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

// program takes one unnamed source, or names and contents in turn.
func program(languageID string, parts ...string) judge.Job {
	if len(parts) == 1 {
		parts = []string{"", parts[0]}
	}
	return judge.Job{Language: languageID, Files: files(parts...)}
}

func files(parts ...string) (made []sandbox.File) {
	for i := 0; i < len(parts); i += 2 {
		made = append(made, sandbox.File{Name: parts[i], Content: sandbox.Text(parts[i+1])})
	}
	return made
}

// pairs takes inputs and expected outputs in turn.
func pairs(style problems.Style, texts ...string) *problems.Problem {
	p := &problems.Problem{Limits: problems.Limits{Time: 5 * time.Second}}
	for i := 0; i < len(texts); i += 2 {
		p.Tests = append(p.Tests, problems.Test{Name: fmt.Sprint(i/2 + 1), Style: style, Input: sandbox.Text(texts[i]), Expected: sandbox.Text(texts[i+1])})
	}
	return p
}

func against(p *problems.Problem, job judge.Job) judge.Job {
	job.Problem = p
	return job
}

func withoutNative(t *testing.T) *judge.Judge {
	options := languagetest.Options(t)
	options.Native = func() (sandbox.Runner, error) { return nil, errors.New("the sandbox is off") }
	return judge.New(language.NewBuilder(options), judgetest.Settings())
}

// expect fails unless the cases have these statuses, each with its engine if one is given: "AC WA/wasm".
func expect(t *testing.T, v verdict.Verdict, want string) {
	t.Helper()
	wanted := strings.Fields(want)
	same := len(wanted) == len(v.Cases)
	for i := 0; same && i < len(wanted); i++ {
		c := v.Cases[i]
		same = wanted[i] == string(c.Status) || wanted[i] == string(c.Status)+"/"+string(c.Engine)
	}
	if !same {
		t.Fatalf("want %s, got %.3000s", want, fmt.Sprintf("%+v", v))
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is missing from %.2000q", part, text)
	}
}
