package statement_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/statement"
)

func TestAParagraphOfFormulasCostsInProportion(t *testing.T) {
	allocated := func(formulas int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		page := statement.Render(strings.Repeat("a $$b\n$$\n", formulas), "")
		runtime.ReadMemStats(&after)
		if got := strings.Count(page, "math display"); got != formulas {
			t.Errorf("%d formulas of %d are shown", got, formulas)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if usual, large := allocated(300), allocated(3000); large > 20*usual {
		t.Errorf("ten times the text takes %d bytes instead of %d", large, usual)
	}
}
