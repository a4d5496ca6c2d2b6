package glossary_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/glossary"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, store string) *glossary.Glossary {
	t.Helper()
	g, err := glossary.Load(store)
	check(t, err)
	return g
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func ids(cards []api.Card) (ids []string) {
	for _, c := range cards {
		ids = append(ids, c.ID)
	}
	return ids
}

func verdictOf(c verdict.Case) verdict.Verdict {
	return verdict.Verdict{Status: c.Status, Cases: []verdict.Case{c}}
}

func crash(stderr string) verdict.Verdict {
	return verdictOf(verdict.Case{Status: verdict.RuntimeError, Stderr: stderr})
}

func raise(line string) verdict.Verdict {
	return crash("Traceback (most recent call last):\n  File \"main.py\", line 1, in <module>\n    f()\n" + line + "\n")
}

func refusal(output string) verdict.Verdict {
	return verdict.Verdict{Status: verdict.CompileError, CompileOutput: output}
}

func answer(got, want string) verdict.Verdict {
	return verdictOf(verdict.Case{Status: verdict.WrongAnswer, Stdout: got, Expected: want})
}

func TestEveryCardIsWholeInEveryLanguage(t *testing.T) {
	g := load(t, "")
	for lang, script := range map[string]*unicode.RangeTable{"en": unicode.Latin, "ru": unicode.Cyrillic, "zh": unicode.Han} {
		seen := map[string]bool{}
		for _, c := range g.Search("", lang) {
			texts := []string{c.Title, c.Summary}
			if c.Topic != "style" {
				texts = append(texts, c.Advice)
			}
			for _, text := range texts {
				if !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) }) || strings.Count(text, "`")%2 != 0 {
					t.Errorf("%s in %s has %q", c.ID, lang, text)
				}
			}
			if seen[c.ID] || c.Wrong == "" && c.Topic != "judge" && c.Topic != "style" {
				t.Errorf("%s is there twice, or has no example", c.ID)
			}
			seen[c.ID] = true
		}
	}
}

func TestNearlyRightOutput(t *testing.T) {
	g := load(t, "")
	for _, test := range [][3]string{
		{"1  2 \n", "1 2\n", "output-spaces"},
		{"Да\n", "ДА\n", "output-case"},
		{" yes  1", "YES 1", "output-format"},
		{"1\n2\n", "1 2\n", "output-lines"},
		{"Hi , Ann", "Hi, Ann", "output-gaps"},
		{"YЕS", "YES", "output-look-alike"},
		{"\n", "7\n", "output-empty"},
		{"7\nNone\n", "7\n", "output-none"},
		{"['a', 'b']", "a b", "output-brackets"},
		{"5.0", "5", "output-number-form"},
		{"3.14", "3.1416", "output-rounding"},
		{"Enter n: 7\n", "7\n", "output-prompt"},
		{"17", "7", "wrong-answer"},
		{"not prime", "prime", "wrong-answer"},
		{"1000001", "1000000", "wrong-answer"},
		{"1e+17", "100000000000000001", "wrong-answer"},
		{"same", "same", "wrong-answer"},
		{"", "", "wrong-answer"},
	} {
		if got := ids(g.Explain(answer(test[0], test[1]), "en")); !slices.Equal(got, test[2:]) {
			t.Errorf("%q for %q gets %v, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestKinds(t *testing.T) {
	g := load(t, "")
	for want, v := range map[string]verdict.Verdict{
		"":                                  verdictOf(verdict.Case{Status: verdict.Accepted}),
		"output-format":                     answer(" YES  1\n", "yes 1"),
		"wrong-answer/output-lines":         answer("a\n\nb", "a\nb"),
		"wrong-answer":                      answer("1", "2"),
		"wrong-answer/output-empty":         answer("", "1"),
		"runtime-error:TypeError/py-join":   raise("TypeError: sequence item 0: expected str instance, int found"),
		"runtime-error":                     crash("Segmentation fault"),
		"runtime-error:JSONDecodeError":     crash("KeyError: 1\n\nDuring handling\njson.decoder.JSONDecodeError: bad\n"),
		"runtime-error:ArithmeticException": crash("Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat Main.main"),
		"runtime-error:cpp-out-of-range":    crash("terminate called after throwing an instance of 'std::out_of_range'\n  what():  stoi\n"),
		"compile-error:java-semicolon":      refusal("Main.java:3: error: ';' expected\n"),
		"compile-error":                     refusal("main.c:3:1: error: something rare\n"),
	} {
		if got := g.Kinds(v); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
		var kind api.MistakeKind
		kind.Key, kind.CauseID, _ = strings.Cut(want, "/")
		if g.Name(&kind, "en"); want != "" && kind.Title == "" || strings.Contains(want, "/") != (kind.CauseTitle != "") {
			t.Errorf("%s is named %+v", want, kind)
		}
	}
}

// Whatever a hidden test holds and whatever the program did with it, all that comes out is the same.
func TestAHiddenCaseTellsOnlyItsStatus(t *testing.T) {
	g, random := load(t, ""), rand.New(rand.NewPCG(1, 2))
	texts := []string{"", "yes", "YES", " yes", "None", raise("KeyError: 1").Cases[0].Stderr, raise("BlockingIOError").Cases[0].Stderr, "The program crashed: stack overflow."}
	text := func() string { return texts[random.IntN(len(texts))] }
	all := func(c verdict.Case) []any {
		v := verdictOf(c)
		return []any{g.Explain(v, "en"), g.Kinds(v), g.Uncovered(v)}
	}
	for range 200 {
		for _, status := range []verdict.Status{verdict.WrongAnswer, verdict.RuntimeError, verdict.TimeLimitExceeded} {
			c := verdict.Case{Status: status, Hidden: true, Stdout: text(), Expected: text(), Stderr: text(), Message: text()}
			if got := all(c); !reflect.DeepEqual(got, all(verdict.Case{Status: status, Hidden: true})) {
				t.Fatalf("%+v gives %v", c, got)
			}
		}
	}
}

func TestSearch(t *testing.T) {
	g := load(t, "")
	for query, want := range map[string]string{
		"KEYERROR": "keyerror", "e501": "E501", "segf": "segmentation-fault", "tle": "timeout", "Пропущено двоеточие": "py-colon", "段错误": "segmentation-fault",
		"TypeError: 'int' object is not callable":      "py-not-callable",
		"main.c:3:5: error: expected ‘;’ before ‘int’": "c-semicolon",
		"unhashable": "py-unhashable",
	} {
		if got := ids(g.Search(query, "en")); len(got) == 0 || got[0] != want {
			t.Errorf("%q finds %v, want %s first", query, got, want)
		}
	}
	if got := g.Search("xyzzy", "en"); len(got) > 0 {
		t.Errorf("nonsense finds %v", ids(got))
	}
}

func TestAnInstructorsCards(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "_index.json", "not cards")
	write(t, dir, "Errors.JSON", "\uFEFF"+`{"cards": [
		{"id": "typeerror", "title": "TypeError", "hint": "Не тот тип", "docs": "https://example.edu/types"},
		{"id": "stats", "title": {"ru": "Нет данных", "en": "No data"}, "aliases": ["StatisticsError"], "docs_url": "javascript:alert(1)"}]}`+"\r\n")
	write(t, dir, "terms.json", `[{"id": "timeout", "title": "Долго"}, {"id": "zip", "title": "zip", "kind": "function", "tags": ["pairs"]}]`)
	g := load(t, dir)

	for want, v := range map[string]verdict.Verdict{
		"py-not-callable typeerror": raise("TypeError: 'int' object is not callable"),
		"typeerror":                 raise("TypeError: other"),
		"stats":                     raise("statistics.StatisticsError: no data"),
		"timeout":                   verdictOf(verdict.Case{Status: verdict.TimeLimitExceeded}),
	} {
		cards := g.Explain(v, "en")
		if got := strings.Join(ids(cards), " "); got != want || cards[len(cards)-1].Topic != "course" || g.Uncovered(v) != "" {
			t.Errorf("got %+v, want %s", cards, want)
		}
	}
	types, _ := g.Find("typeerror", "en")
	stats, _ := g.Find("stats", "zh")
	if types.Summary != "Не тот тип" || types.DocsURL == "" || stats.Title != "No data" || stats.DocsURL != "" {
		t.Errorf("got %+v and %+v", types, stats)
	}
	if got := ids(g.Search("pairs", "ru")); len(got) == 0 || got[0] != "zip" {
		t.Errorf("a tag finds %v", got)
	}

	for text, want := range map[string]string{
		`[{"id": "a", "title": "A"}, {"id": "A", "title": "B"}]`: "already taken",
		`[{"id": "a"}]`:             "card 1: it needs an id and a title",
		`[{"id": "a", "title": 5}]`: "must be a string",
		"[\n{\"id\": }]":            "bad.json:2: this is not JSON",
		`{"rules": []}`:             "must be a list",
	} {
		if _, err := glossary.Load(write(t, t.TempDir(), "bad.json", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func TestUncoveredErrorsAreNamedWithoutTheStudentsWords(t *testing.T) {
	g := load(t, "")
	for _, test := range []struct {
		want string
		v    verdict.Verdict
	}{
		{"BlockingIOError", raise("BlockingIOError: hunter2")},
		{"decimal.InvalidOperation", raise("decimal.InvalidOperation: hunter2")},
		{"java.util.EmptyStackException", crash("Exception in thread \"main\" java.util.EmptyStackException\n")},
		{"", raise("Hunter2Error: x")},
		{"", raise("hunter2.Error: x")},
		{"", raise("KeyError: 'hunter2'")},
		{"", refusal("main.c:1:2: error: #error hunter2\n")},
		{"storage size of … isn't known", refusal("main.c:1:2: error: storage size of ‘hunter2’ isn’t known\n")},
		{"… has private access in …", refusal("Main.java:1: error: hunter2 has private access in Secret\n")},
	} {
		if got := g.Uncovered(test.v); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestTheQueueIsBoundedAndKeepsWhatItFound(t *testing.T) {
	dir := t.TempDir()
	q := &glossary.Queue{Path: write(t, dir, "queue.json", `{"missing": [
		{"concept": "heapq.nsmallest", "seen_in": ["a.py", "b.py"], "module": "heapq"}, {"concept": "zip", "count": 9}]}`)}
	concepts := []string{"OSError", "OSError", "OSError"}
	for i := range 1000 {
		concepts = append(concepts, fmt.Sprint("re.Error", i))
	}
	check(t, q.Add(concepts...))
	queue, err := load(t, write(t, dir, "cards.json", `[{"id": "zip", "title": "zip"}]`)).Missing(q)
	check(t, err)
	if m := queue.Missing; len(m) != 499 || m[0].Concept != "OSError" || m[0].Count != 3 || m[1].Concept != "heapq.nsmallest" {
		t.Errorf("got %d: %v", len(m), m[:3])
	}
	if text, _ := os.ReadFile(q.Path); !strings.Contains(string(text), `"module": "heapq"`) {
		t.Error("a field of stepik-grader's was lost")
	}

	for _, text := range []string{"print(1)", `[{"id": "a card"}]`, `{"name": "package"}`} {
		other := &glossary.Queue{Path: write(t, dir, "other", text)}
		err := other.Add("OSError")
		if after, _ := os.ReadFile(other.Path); err == nil || string(after) != text {
			t.Errorf("%s was taken for a queue", text)
		}
	}
}
