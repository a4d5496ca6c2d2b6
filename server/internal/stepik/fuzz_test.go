package stepik

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/tryout-judge/tryout/problems/formats"
)

func FuzzAPageGivesOnlyWholeTests(f *testing.F) {
	f.Add(`<a href=" /media/tests.zip">tests</a><table><tr><td>№<td>In<td>Out<tr><td>1.<td><p>a = 1<br>` + "\n" + `b&nbsp;</p><td><pre>2</pre></table>`)
	f.Fuzz(func(t *testing.T, page string) {
		s, _ := parseStatement(page)
		for _, link := range s.links {
			if !link.IsAbs() {
				t.Errorf("the link %v is relative", link)
			}
		}
		for _, test := range s.table {
			if test.input == "" || test.expected == "" {
				t.Errorf("the test is %q", test)
			}
		}
	})
}

func FuzzATableKeepsItsText(f *testing.F) {
	f.Add("a < b\n\n  &amp; <br>", "</td>")
	f.Fuzz(func(t *testing.T, input, expected string) {
		want := pair{"[" + input + "]", "[" + expected + "]"}
		if strings.ContainsAny(want.input+want.expected, "\r\x00\u00a0") || !utf8.ValidString(want.input+want.expected) {
			return
		}
		s, err := parseStatement(fmt.Sprintf("<table><tr><td>1<td><pre>%s</pre><td>%s", html.EscapeString(want.input), html.EscapeString(want.expected)))
		if err != nil || len(s.table) != 1 || s.table[0] != want {
			t.Fatalf("got %q, %v", s.table, err)
		}
	})
}

// Downloaded tests are laid out anew, and must read back as they came, but for blank space at their ends.
func FuzzDownloadedTestsReadBack(f *testing.F) {
	f.Add("\uFEFF1 2\r\n", "3\r\n")
	f.Add("\n1", "# TEST_2:\n")
	f.Add("a\r# TEST_5:\rb", "\r1")
	f.Add("\u00a0\n1", "a\n\u00a0# TEST_3:")
	f.Fuzz(func(t *testing.T, input, expected string) {
		if !utf8.ValidString(input) || !utf8.ValidString(expected) || strings.Contains(input+expected, "\x00") {
			return
		}
		folder := fstest.MapFS{}
		for name, content := range (gathering{files: files{"1": input, "1.clue": expected, "2": "x", "2.clue": "y"}}).laidOut() {
			folder["tests/"+name] = &fstest.MapFile{Data: []byte(content)}
		}
		p, err := formats.Read(folder, "task")
		if err != nil || len(p.Tests) != 2 {
			t.Fatalf("got %+v, %v", p, err)
		}
		plain := func(text string) string {
			return strings.TrimSpace("." + strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(text, "\uFEFF")))
		}
		gotInput, _ := p.Tests[0].Input.ReadAll()
		gotExpected, _ := p.Tests[0].Expected.ReadAll()
		if plain(string(gotInput)) != plain(input) || plain(string(gotExpected)) != plain(expected) {
			t.Fatalf("they read back as %q and %q", gotInput, gotExpected)
		}
	})
}

func FuzzAddress(f *testing.F) {
	f.Add("https://stepik.org/lesson/Loops-265081/step/3?unit=246030#c")
	f.Fuzz(func(t *testing.T, text string) {
		at, err := ParseAddress(text)
		if err != nil {
			return
		}
		at.Unit = ""
		if again, err := ParseAddress(fmt.Sprintf("%s/lesson/%d/step/%d", site, at.Lesson, at.Position)); err != nil || again != at {
			t.Fatalf("%+v reads back as %+v, %v", at, again, err)
		}
	})
}
