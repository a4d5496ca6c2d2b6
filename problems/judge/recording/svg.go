package recording

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// SVG is the picture that a Drawing from this package ends as, cropped to what is in it.
func SVG(drawing verdict.Drawing) string {
	var p picture
	background := "#ffffff"
	var turtles []int
	looks, moves := map[int]verdict.Mark{}, map[int]verdict.Mark{}
	erased := map[int]bool{}
	for _, m := range drawing.Marks {
		for _, place := range m.Erased {
			erased[place] = true
		}
	}
	for place, m := range drawing.Marks {
		switch {
		case m.Kind == verdict.MarkScreen:
			background = cmp.Or(m.Fill, background)
		case m.Kind == verdict.MarkLook:
			if _, known := looks[m.Turtle]; !known {
				turtles = append(turtles, m.Turtle)
			}
			looks[m.Turtle] = m
		case m.Kind == verdict.MarkMove && len(m.Points) > 0:
			moves[m.Turtle] = m
		}
		if !erased[place] && len(m.Points) > 0 {
			p.draw(place, m)
		}
	}
	for _, turtle := range turtles {
		if look, move := looks[turtle], moves[turtle]; len(look.Points) > 0 && len(move.Points) > 0 {
			at := move.Points[len(move.Points)-2:]
			p.add(len(drawing.Marks), at, max(slices.Max(look.Points), -slices.Min(look.Points)), `<polygon points="%s" transform="translate(%s) rotate(%g)" %s/>`,
				numbers(look.Points), numbers(at), move.Heading, paint(look))
		}
	}
	return p.document(background)
}

// A picture gathers elements, and the box around them and the origin.
type picture struct {
	elements                 []element
	left, top, right, bottom float64
}

type element struct {
	layer  int
	markup string
}

func (p *picture) draw(place int, m verdict.Mark) {
	switch m.Kind {
	case verdict.MarkMove:
		if m.Color != "" {
			p.add(place, m.Points, m.Width/2, `<polyline points="%s" %s/>`, numbers(m.Points), paint(m))
		}
	case verdict.MarkDot:
		p.add(place, m.Points, m.Width/2, `<circle cx="%g" cy="%g" r="%g" fill="%s"/>`, m.Points[0], m.Points[1], m.Width/2, cmp.Or(m.Color, "none"))
	case verdict.MarkPolygon:
		layer := place
		if m.Under > 0 {
			layer -= m.Under + 1
		}
		p.add(layer, m.Points, m.Width/2, `<polygon points="%s" %s/>`, numbers(m.Points), paint(m))
	case verdict.MarkText:
		p.text(place, m)
	default:
	}
}

func (p *picture) text(place int, m verdict.Mark) {
	x, y := m.Points[0], m.Points[1]
	anchor, left := "start", x
	switch m.Align {
	case "center":
		anchor, left = "middle", x-m.Width/2
	case "right":
		anchor, left = "end", x-m.Width
	}
	choose := func(otherwise string, wanted ...string) string {
		if i := slices.IndexFunc(wanted, func(style string) bool { return slices.Contains(m.Font, style) }); i >= 0 {
			return wanted[i]
		}
		return otherwise
	}
	// XML has no way to write most control characters.
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, m.Text)
	p.add(place, []float64{left, y - m.Size, left + m.Width, y}, 0,
		`<text x="%g" y="%g" text-anchor="%s" font-size="%g" font-family="%s" font-weight="%s" font-style="%s" fill="%s">%s</text>`,
		x, y, anchor, m.Size, choose("sans-serif", "serif", "monospace"), choose("normal", "bold"), choose("normal", "italic"),
		cmp.Or(m.Color, "none"), html.EscapeString(text))
}

func (p *picture) add(layer int, points []float64, reach float64, format string, args ...any) {
	p.elements = append(p.elements, element{layer, fmt.Sprintf(format, args...)})
	for point := range slices.Chunk(points, 2) {
		p.left, p.right = min(p.left, point[0]-reach), max(p.right, point[0]+reach)
		p.top, p.bottom = min(p.top, point[1]-reach), max(p.bottom, point[1]+reach)
	}
}

func (p *picture) document(background string) string {
	const margin = 20
	x, y := math.Floor(p.left-margin), math.Floor(p.top-margin)
	width, height := math.Ceil(p.right+margin-x), math.Ceil(p.bottom+margin-y)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="%s" xml:space="preserve"`+
		` stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">`+"\n", width, height, numbers([]float64{x, y, width, height}))
	fmt.Fprintf(&svg, `<rect x="%g" y="%g" width="%g" height="%g" fill="%s"/>`+"\n", x, y, width, height, background)
	slices.SortStableFunc(p.elements, func(a, b element) int { return cmp.Compare(a.layer, b.layer) })
	for _, e := range p.elements {
		svg.WriteString(e.markup + "\n")
	}
	return svg.String() + "</svg>\n"
}

func paint(m verdict.Mark) string {
	return fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%g"`, cmp.Or(m.Fill, "none"), cmp.Or(m.Color, "none"), max(m.Width, 1))
}

func numbers(values []float64) string {
	return strings.Trim(fmt.Sprint(values), "[]")
}
