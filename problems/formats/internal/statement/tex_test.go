package statement_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/formats/internal/statement"
)

func TestMarkdown(t *testing.T) {
	for _, c := range []struct{ tex, want string }{
		{"\\section*{In $n$}\n   text % note\n\n\n\nmore", "## In $n$\n\ntext\n\nmore"},
		{"a % note\n  b", "a b"},
		{`$a_1 < b^*$ and \(x\) cost 5\% or \$1`, `$a_1 < b^*$ and $x$ cost 5\% or \$1`},
		{`\[ a \\ b \]`, "$$\na \\\\ b\n$$"},
		{`\textbf{a \emph{b}} {\em c} \texttt{--x\_y} \verb|a%b|`, "**a *b*** *c* `--x_y` `a%b`"},
		{"``a'' --- <b> *c* \\unknown{d}", `“a” — \<b\> \*c\* d`},
		{`\href{http://x.test/a\_b}{site}`, "[site](<http://x.test/a_b>)"},
		{"\\begin{enumerate}\\item a\n\\begin{itemize}\\item b\\item[c] d\\end{itemize}\\item e\\end{enumerate}", "1. a\n\n   - b\n   - **c** d\n2. e"},
		{`\begin{tabular}{|l|p{2cm}|}\hline a & b \\ \hline $|x|$ & c \& d \\ \hline\end{tabular}`, "| a | b |\n|---|---|\n| $\\|x\\|$ | c \\& d |"},
		{"\\begin{verbatim}\n  a % b\n\n\n$\n\\end{verbatim}", "```\n  a % b\n\n$\n```"},
		{`\begin{figure}[h]\centering\includegraphics[width=1cm]{cat}\caption{A cat}\label{x}\end{figure}`, "![](cat.png)\n\nA cat"},
		{`\newcommand{\maxn}{10^5}\def\v#1{\vec#1}\DeclareMathOperator{\lcm}{lcm}$\v{a} \le\maxn, \lcm$`, `$\vec a \le 10^5, \operatorname{lcm}$`},
		{`\newcommand\hi[2][Hi]{#1 \emph{#2}}\hi{a}, \hi[Oh]{b} \verb|\hi|`, "Hi *a*, Oh *b* `\\hi`"},
		{`\def\x{\x\x\x}a\x`, "a"},
		{`open {\textbf{ends`, "open **ends**"},
		{strings.Repeat("{", 1e5) + "deep", ""},
	} {
		tex := statement.TeX{Picture: func(name string) string { return name + ".png" }}
		if got := tex.Markdown(c.tex); got != c.want {
			t.Errorf("%.100s\ngot  %q\nwant %q", c.tex, got, c.want)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	var tex statement.TeX
	tex.Markdown(`\input{table}\begin{tikzpicture}\draw;\end{tikzpicture}`)
	if got := strings.Join(tex.Omitted, ", "); got != "the text of table, a TikZ drawing" {
		t.Errorf("got %q", got)
	}
}
