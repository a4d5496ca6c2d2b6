package main

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"
)

// A bar is how many times faster than go-judge one workload was.
type bar struct {
	work string
	// series is 0 with cgroups and 1 without.
	series        int
	ratio, target float64
}

// The chart has a background of its own, since a page's theme need not be the one that the image is told of.
const chartStyle = `svg{--paper:#fff;--ink:#1f2328;--grid:#d8dee4;--s0:#1f62c4;--s1:#86b3ee;--miss:#b93c00}
@media(prefers-color-scheme:dark){svg{--paper:#0d1117;--ink:#e6edf3;--grid:#30363d;--s0:#6cb0ff;--s1:#35629f;--miss:#ff9a5c}}
text{font:12px system-ui,sans-serif;fill:var(--ink)}.figure{font-size:11px}.miss{fill:var(--miss);font-weight:600}
.paper{fill:var(--paper)}.s0{fill:var(--s0)}.s1{fill:var(--s1)}.grid{stroke:var(--grid)}.target{stroke:var(--ink);stroke-width:2}`

const (
	chartWidth, chartTop = 760, 62
	plotLeft, plotRight  = 270, 690
	barHeight, rowHeight = 11, 32
)

// chart draws the bars on a logarithmic scale. Each starts at 1×, so that of a loss points left.
func chart(bars []bar) []byte {
	var works []string
	low, high := 1.0, 10.0
	for _, b := range bars {
		if !slices.Contains(works, b.work) {
			works = append(works, b.work)
		}
		low, high = min(low, b.ratio), max(high, b.ratio, b.target)
	}
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(ratio/low)/math.Log(high/low)
	}
	var svg bytes.Buffer
	draw := func(format string, values ...any) { fmt.Fprintf(&svg, format+"\n", values...) }
	bottom := chartTop + len(works)*rowHeight

	const title = "How many times faster than go-judge"
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" viewBox="0 0 %[1]d %d" role="img">`, chartWidth, bottom+28)
	draw(`<title>%s</title><style>%s</style><rect class="paper" width="100%%" height="100%%" rx="6"/>`, title, chartStyle)
	draw(`<text x="%d" y="22" style="font-size:14px;font-weight:600">%s</text>`, plotLeft, title)
	for series, name := range []string{"both with cgroups", "both without"} {
		left := plotLeft + 145*series
		draw(`<rect class="s%d" x="%d" y="35" width="14" height="%d"/><text x="%d" y="45">%s</text>`, series, left, barHeight, left+20, name)
	}
	draw(`<path class="target" d="M%d 34v13"/><text x="%d" y="45">target</text>`, plotLeft+265, plotLeft+273)
	for _, tick := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200} {
		if tick >= low && tick <= high {
			draw(`<path class="grid" d="M%.1[1]f %[2]dV%[3]d"/><text x="%.1[1]f" y="%[4]d" text-anchor="middle">%[5]g×</text>`, x(tick), chartTop-4, bottom, bottom+16, tick)
		}
	}
	for i, work := range works {
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, plotLeft-10, chartTop+i*rowHeight+barHeight+5, html.EscapeString(work))
	}
	for _, b := range bars {
		top := chartTop + slices.Index(works, b.work)*rowHeight + b.series*(barHeight+2)
		draw(`<rect class="s%d" x="%.1f" y="%d" width="%.1f" height="%d"/>`, b.series, x(min(b.ratio, 1)), top, math.Abs(x(b.ratio)-x(1)), barHeight)
		if b.target > 0 {
			draw(`<path class="target" d="M%.1f %dv%d"/>`, x(b.target), top-1, barHeight+2)
		}
		class, figure := "figure", fmt.Sprintf("%.1f×", b.ratio)
		if b.ratio < b.target {
			class, figure = "figure miss", fmt.Sprintf("%.2f×, misses %g×", b.ratio, b.target)
		}
		draw(`<text class="%s" x="%.1f" y="%d">%s</text>`, class, x(max(b.ratio, b.target, 1))+6, top+barHeight-1, figure)
	}
	draw("</svg>")
	return svg.Bytes()
}
