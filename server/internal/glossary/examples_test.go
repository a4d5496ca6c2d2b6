package glossary_test

import (
	"errors"
	"slices"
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

// Each card's wrong example must get that card from the real interpreter or compiler, and its right one must pass.
func TestExamplesGetTheirOwnCards(t *testing.T) {
	g, j := load(t, ""), judgetest.New(t)
	j.Builder().StayResident()
	for _, card := range g.Search("", "en") {
		if card.Topic == "style" || card.Wrong == "" {
			continue
		}
		t.Run(card.ID, func(t *testing.T) {
			t.Parallel()
			for where, run := range runners(t, j, card.Topic) {
				failed := run(card.Wrong)
				if got := ids(g.Explain(failed, "en")); !slices.Equal(got, []string{card.ID}) {
					t.Errorf("%s: got %v for %+v", where, got, failed)
				}
				if where == "host" {
					continue
				}
				if mended := run(card.Right); !mended.Status.Passed() {
					t.Errorf("%s: the right example gives %+v", where, mended)
				}
			}
		})
	}
}

// The same cause is worded in several ways, and some messages resemble another cause's.
func TestOtherWordings(t *testing.T) {
	g, j := load(t, ""), judgetest.New(t)
	for _, test := range []struct{ language, code, want string }{
		{"python", "print('1' < 2)", "py-text-and-number"},
		{"python", "print('4' % 2)", "py-text-and-number"},
		{"python", "print(1 + None)", "py-none"},
		{"python", "input.split()", "py-missing-call"},
		{"python", "print(1))", "py-brackets"},
		{"python", "[].pop()", "py-empty-sequence"},
		{"python", "class A:\n def f(): pass\nA().f()", "py-arguments"},
		{"python", "try: {}[1]\nexcept KeyError: [][0]", "indexerror"},
		{"python", "raise KeyError('a') from ValueError('b')", "keyerror"},
		{"python", "raise ValueError('two\\nTypeError: lines')", "valueerror"},
		{"python", "class Mine(Exception): pass\nraise Mine('was not declared in this scope')", "runtime-error"},
		{"javascript", "null.x", "js-undefined"},
		{"javascript", "const {a} = undefined", "js-undefined"},
		{"javascript", "if (1) {", "js-unclosed"},
		{"javascript", "let a = ;", "syntaxerror"},
		{"javascript", "BigInt(1.5)", "js-bigint"},
		{"javascript", "JSON.parse('')", "js-json"},
		{"javascript", "Map()", "js-new"},
		{"javascript", "Promise.resolve().then(() => missing)", "referenceerror"},
		{"javascript", "throw 'text'", "runtime-error"},
		{"cpp", "int main() { int n = 1 return n; }", "c-semicolon"},
		{"cpp", "struct A {}\nint main() {}", "c-semicolon"},
		{"cpp", "int main() { if (1) {", "c-brackets"},
		{"cpp", "int main() { cout << 1; }", "cpp-std"},
	} {
		t.Run(test.code, func(t *testing.T) {
			t.Parallel()
			for where, run := range runners(t, j, test.language) {
				failed := run(test.code)
				if got := ids(g.Explain(failed, "en")); !slices.Equal(got, []string{test.want}) {
					t.Errorf("%s: got %v, want %s, for %+v", where, got, test.want, failed)
				}
			}
		})
	}
}

// runners gives each way in which a program on a topic can be run. An interpreted one is pinned to each engine in turn.
func runners(t *testing.T, j *judge.Judge, topic string) map[string]func(code string) verdict.Verdict {
	judged := func(lang string, limits problems.Limits) func(string) verdict.Verdict {
		return func(code string) verdict.Verdict {
			return j.Run(t.Context(), judge.Job{Language: lang, Files: []sandbox.File{{Content: sandbox.Text(code)}}, Limits: limits})
		}
	}
	pinned := func(engine verdict.Engine) func(string) verdict.Verdict {
		return func(code string) verdict.Verdict { return runOn(t, j.Builder(), topic, engine, code) }
	}
	switch topic {
	case language.Python, language.JavaScript:
		return map[string]func(string) verdict.Verdict{"guest": pinned(verdict.Wasm), "host": pinned(verdict.Native)}
	case "judge":
		return map[string]func(string) verdict.Verdict{topic: judged(language.Python, problems.Limits{Time: 300 * time.Millisecond})}
	}
	return map[string]func(string) verdict.Verdict{topic: judged(topic, problems.Limits{})}
}

func runOn(t *testing.T, builder *language.Builder, lang string, engine verdict.Engine, code string) verdict.Verdict {
	program, err := builder.Build(t.Context(), language.Source{Language: lang, Engine: engine, Files: []sandbox.File{{Content: sandbox.Text(code)}}})
	if refused, ok := errors.AsType[*language.CompileError](err); ok {
		return verdict.Verdict{Status: verdict.CompileError, CompileOutput: refused.Output}
	}
	check(t, err)
	var stderr language.Excerpt
	result, err := program.Run(t.Context(), engine, sandbox.Spec{Stderr: &stderr, Limits: sandbox.Limits{
		CPU: 10 * time.Second, Wall: time.Minute, Memory: 256 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 32,
	}})
	check(t, err)
	if result.Succeeded() {
		return verdict.Verdict{Status: verdict.OK}
	}
	c := verdict.Case{Status: verdict.RuntimeError, Stderr: stderr.Text(), Message: "The program crashed: " + string(result.Stop)}
	return verdictOf(c)
}
