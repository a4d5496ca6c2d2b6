package statement_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
)

// Any TeX gives valid text in proportion to it, and keeps the words that come before it.
func FuzzTeX(f *testing.F) {
	f.Add("\\problemname{A \\& B}\\section*{In $n$} % note\n\\textbf{a \\emph{b}} {\\tt c} \\verb|a%b| \\'{e} \\[ a \\\\ b \\]")
	f.Add("\\begin{enumerate}\\item a\n\\begin{itemize}\\item[c] d\\end{itemize}\\end{enumerate}\\begin{quote}я\n\nb\\end{quote}")
	f.Add(`\begin{tabular}{|l|}\hline a & b \\ $|x|$ & \href{u}{c} \end{tabular}\illustration{1}{cat}{A cat}\begin{verbatim}` + "```")
	f.Add(`\newcommand{\a}[2][x]{#1\le#2}\def\b#1{\a{#1}\b{#1#1}}$\a[y]z \b1$`)
	f.Fuzz(func(t *testing.T, source string) {
		if !utf8.ValidString(source) {
			return
		}
		tex := statement.TeX{Picture: func(name string) string { return name }}
		got := tex.Markdown("Words " + source)
		if !strings.HasPrefix(got, "Words") || !utf8.ValidString(got+tex.Title) || len(got) > 100*(len(source)+1) {
			t.Fatalf("%d bytes give %d: %.300q", len(source), len(got), got)
		}
	})
}
