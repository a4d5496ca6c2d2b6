package glossary

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A file of cards is refused by its name, or else each of its cards has a title in every language and a harmless link.
func FuzzStore(f *testing.F) {
	f.Add(`{"cards": [{"id": "KeyError", "title": {"en": "Key"}, "hint": "Нет ключа", "aliases": ["k"], "docs_url": "https://example.com"}]}`)
	f.Add("\uFEFF" + `[{"id": "a", "title": "А", "syntax": {"zh": "x"}, "docs": "javascript:f()"}, {"id": "A", "title": "Б"}]`)
	f.Add("[\n{")
	path := filepath.Join(f.TempDir(), "cards.json")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		cards, err := readStore(path)
		if err != nil && !strings.HasPrefix(err.Error(), path) {
			t.Errorf("the error names no file: %v", err)
		}
		for _, c := range cards {
			for _, lang := range []string{"en", "ru", "zh"} {
				if shown := c.in(lang); shown.Title == "" || c.docsURL != "" && !strings.HasPrefix(c.docsURL, "http") {
					t.Errorf("in %s the card is %+v", lang, shown)
				}
			}
		}
	})
}

// A program chooses what it prints, and so could carry a hidden test out in the choice of a card.
func FuzzSymptoms(f *testing.F) {
	f.Add("Traceback (most recent call last):\n  File \"main.py\", line 1\n    a[1]\nKeyError: 1\n", "1\n")
	f.Add("main.cpp:1:2: error: ‘a’ was not declared\r\n", "")
	f.Add("Exception in thread \"main\" java.lang.ArithmeticException: / by zero\nterminate called after throwing an instance of 'std::a'", "")
	f.Add("1.0 2\n", "1 2")
	f.Fuzz(func(t *testing.T, printed, expected string) {
		for _, status := range []verdict.Status{verdict.CompileError, verdict.RuntimeError, verdict.WrongAnswer} {
			c := verdict.Case{Status: status, Stdout: printed, Stderr: printed, Expected: expected}
			if s := diagnose(c, printed); len(s.text) > 2*maxLine+1 || !utf8.ValidString(s.text+s.class+s.complaint) {
				t.Errorf("%s gives %+v", status, s)
			}
			c.Hidden = true
			if s := diagnose(c, ""); s != diagnose(verdict.Case{Status: status, Hidden: true}, "") {
				t.Errorf("a hidden test's %s gives %+v", status, s)
			}
		}
	})
}
