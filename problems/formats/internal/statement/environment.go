package statement

import (
	"fmt"
	"strings"
)

func (t *TeX) environment(kind string, body *scanner) string {
	switch kind {
	case "verbatim", "lstlisting":
		body.option()
		return paragraph(Code(body.rest))
	case "equation", "displaymath":
		return display(body.rest)
	case "align", "eqnarray", "gather":
		return display(`\begin{aligned}` + body.rest + `\end{aligned}`)
	case "itemize", "enumerate", "description":
		return paragraph(t.list(body.rest, kind == "enumerate"))
	case "tabular", "longtable":
		body.argument()
		return paragraph(t.table(body.rest))
	case "quote", "quotation":
		return paragraph("> " + strings.ReplaceAll(t.blocks(body.rest), "\n", "\n> "))
	case "Input", "Output", "Interaction":
		return paragraph("## "+kind) + t.convert(body.rest)
	case "tikzpicture":
		t.Omitted = append(t.Omitted, "a TikZ drawing")
		return ""
	case "comment":
		return ""
	case "wrapfigure":
		body.argument()
		body.argument()
	case "minipage", "subfigure":
		body.argument()
	}
	body.option()
	return paragraph(t.blocks(body.rest))
}

func (t *TeX) list(tex string, numbered bool) string {
	var items []string
	for i, item := range split(tex, `\item`)[1:] {
		bullet, s := "- ", scanner{item}
		if numbered {
			bullet = fmt.Sprintf("%d. ", i+1)
		}
		text := strings.TrimSpace(wrap("**", t.line(s.option())) + " " + t.blocks(s.rest))
		items = append(items, bullet+strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(bullet))))
	}
	return strings.Join(items, "\n")
}

// table takes the first row as the head, which Markdown requires.
func (t *TeX) table(tex string) string {
	var rows [][]string
	width := 0
	for _, row := range split(tex, `\\`) {
		s := scanner{row}
		s.option()
		cells := split(s.rest, "&")
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(t.line(cell), "|", `\|`)
		}
		if strings.Join(cells, "") != "" {
			rows, width = append(rows, cells), max(width, len(cells))
		}
	}
	var out strings.Builder
	for i, cells := range rows {
		out.WriteString("| " + strings.Join(cells, " | ") + " |")
		if i == 0 {
			out.WriteString(strings.Repeat(" |", width-len(cells)) + "\n" + strings.Repeat("|---", width) + "|")
		}
		out.WriteByte('\n')
	}
	return out.String()
}
