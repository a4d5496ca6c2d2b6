package formats_test

import (
	"strings"
	"testing"
)

var bareStep = files{"tests/1": "", "tests/1.clue": ""}

func TestFormulasInAStepAreMarked(t *testing.T) {
	const inline, display = `<span class="math inline">`, `<span class="math display">`
	for source, want := range map[string]string{
		`<p>\(a_1 &lt; b\) and $c$</p>`:       `<p>` + inline + `a_1 &lt; b</span> and ` + inline + `c</span></p>`,
		`<p>\[x\] $$y$$</p>`:                  `<p>` + display + `x</span> ` + display + `y</span></p>`,
		`<p title="$a$">from $5 to $6</p>`:    `<p title="$a$">from $5 to $6</p>`,
		`<pre>\(a\)</pre> <code>$b$</code>`:   `<pre>\(a\)</pre> <code>$b$</code>`,
		`Markdown, which has its own $math$.`: `Markdown, which has its own $math$.`,
	} {
		if got := mustRead(t, bareStep.with(files{"task.md": source})).Statements[""]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnUnreadableStatementDoesNotStopGrading(t *testing.T) {
	p := mustRead(t, bareStep.with(files{"task.md": "\xd1\xf3\xec\xec\xe0"}))
	if got := strings.Join(p.Warnings, "\n"); !strings.Contains(got, "task.md is not UTF-8") {
		t.Errorf("warned %q", got)
	}
}
