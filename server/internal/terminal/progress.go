package terminal

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	barWidth       = 24
	redrawInterval = 80 * time.Millisecond
)

// A Progress is a bar that shows on a terminal once the work has taken a noticeable time.
type Progress struct {
	file        *os.File // nil if it is not a terminal
	done, total int
	drawn       time.Time
}

// NewProgress starts a bar of total steps.
func NewProgress(file *os.File, total int) *Progress {
	if !showsEscapes(file) {
		file = nil
	}
	return &Progress{file: file, total: max(total, 1), drawn: time.Now()}
}

// Resize sets the total, for work whose size is known only once it has begun.
func (p *Progress) Resize(total int) {
	p.total = max(total, 1)
}

// Step counts one more step as done.
func (p *Progress) Step(label string) {
	p.Set(p.done+1, label)
}

// Set says how many steps are done, and what is being worked on.
func (p *Progress) Set(done int, label string) {
	p.done = min(done, p.total)
	if p.file == nil || time.Since(p.drawn) < redrawInterval {
		return
	}
	p.drawn = time.Now()
	filled := barWidth * p.done / p.total
	line := fmt.Sprintf("%s%s %d/%d %s", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), p.done, p.total, Plain(label))
	if columns := StyleFor(p.file).columns; columns > 1 {
		line = ansi.Truncate(line, columns-1, "…")
	}
	fmt.Fprint(p.file, "\r", line, ansi.EraseLineRight)
}

// Clear removes the bar.
func (p *Progress) Clear() {
	if p.file != nil {
		fmt.Fprint(p.file, "\r", ansi.EraseLineRight)
	}
}
