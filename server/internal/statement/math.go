package statement

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	kindFormula = ast.NewNodeKind("Formula")
	kindDisplay = ast.NewNodeKind("DisplayFormula")
)

// A formula stands between $ or $$ within a paragraph.
type formula struct {
	ast.BaseInline
	tex   []byte
	style string
}

func (*formula) Kind() ast.NodeKind              { return kindFormula }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

type inlineParser struct{}

func (inlineParser) Trigger() []byte { return []byte("$") }

// Parse takes the next unescaped $ for the end, unless it looks like the start of a price: "$5 and $6" is text.
func (inlineParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	fence, style := []byte("$"), "inline"
	if bytes.HasPrefix(line, []byte("$$")) {
		fence, style = []byte("$$"), "display"
	}
	block.Advance(len(fence))
	var tex []byte
	for line, _ = block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		end := indexUnescaped(line, fence)
		if end < 0 {
			tex = append(tex, line...)
			block.AdvanceLine()
			continue
		}
		tex = append(tex, line[:end]...)
		if len(tex) == 0 || style == "inline" && isPrice(tex, line[end+1:]) {
			return nil
		}
		block.Advance(end + len(fence))
		return &formula{tex: tex, style: style}
	}
	return nil
}

func isPrice(between, after []byte) bool {
	lopsided := util.IsSpace(between[0]) != util.IsSpace(between[len(between)-1])
	return lopsided || len(after) > 0 && util.IsNumeric(after[0])
}

func indexUnescaped(line, fence []byte) int {
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if bytes.HasPrefix(line[i:], fence) {
			return i
		}
	}
	return -1
}

// A display is a formula between lines of $$. It is a block, so that its lines may begin with - or =.
type display struct{ ast.BaseBlock }

func (*display) Kind() ast.NodeKind              { return kindDisplay }
func (*display) IsRaw() bool                     { return true }
func (d *display) Dump(source []byte, level int) { ast.DumpHelper(d, source, level, nil, nil) }

type displayParser struct{}

func (displayParser) Trigger() []byte                             { return []byte("$") }
func (displayParser) CanInterruptParagraph() bool                 { return true }
func (displayParser) CanAcceptIndentedLine() bool                 { return false }
func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}

func (displayParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if string(bytes.TrimSpace(line)) != "$$" || closesFormula(context, reader.Source()) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &display{}, parser.NoChildren
}

// A tally counts the $$ in a paragraph's first lines, so that no line is read twice.
type tally struct {
	paragraph     ast.Node
	lines, fences int
}

var tallyKey = parser.NewContextKey()

// closesFormula reports whether a $$ is still open in the paragraph above.
func closesFormula(context parser.Context, source []byte) bool {
	above := context.LastOpenedBlock().Node
	if !ast.IsParagraph(above) {
		return false
	}
	t, _ := context.Get(tallyKey).(tally)
	if t.paragraph != above {
		t = tally{paragraph: above}
	}
	for ; t.lines < above.Lines().Len(); t.lines++ {
		line := above.Lines().At(t.lines)
		t.fences += bytes.Count(line.Value(source), []byte("$$"))
	}
	context.Set(tallyKey, t)
	return t.fences%2 == 1
}

func (displayParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	state := parser.Continue | parser.NoChildren
	if tex, last := bytes.CutSuffix(bytes.TrimRight(line, " \t\r\n"), []byte("$$")); last {
		segment, state = segment.WithStop(segment.Start+max(0, len(tex)-segment.Padding)), parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return state
}

type mathRenderer struct{}

func (mathRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindFormula, renderMath)
	registry.Register(kindDisplay, renderMath)
}

func renderMath(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var err error
	if f, ok := node.(*formula); ok {
		_, err = fmt.Fprintf(w, `<span class="math %s">%s</span>`, f.style, util.EscapeHTML(f.tex))
	} else {
		_, err = fmt.Fprintf(w, "<p><span class=\"math display\">%s</span></p>\n", util.EscapeHTML(node.Lines().Value(source)))
	}
	return ast.WalkContinue, err
}
