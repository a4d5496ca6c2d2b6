package statement_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/statement"
)

func TestOnlyFarTooMuchMarkupIsLeftAsText(t *testing.T) {
	repeat := strings.Repeat
	for name, c := range map[string]struct {
		source    string
		formatted bool
	}{
		"a very long statement":  {repeat("Some *plain* words, $a+b$ and [a link](b).\n\n", 3000), true},
		"a table of 500 rows":    {"|a|b|\n|-|-|\n" + repeat("|1|2|\n", 500), true},
		"a picture of 1 MB":      {"![](data:image/png;base64," + repeat("iVBORw0KGgoAAAANSUhEUgAAAAEAAAA/", 32<<10) + ")", true},
		"countless formulas":     {repeat("$a$ ", 200_000), false},
		"rows to be padded":      {repeat("|a", 1000) + "|\n" + repeat("|-", 1000) + "|\n" + repeat("a\n", 1000), false},
		"links left open":        {repeat("[a](", 20_000), false},
		"stray emphasis":         {repeat("*a_ ", 30_000), false},
		"one address many times": {"[a]: " + repeat("x", 100_000) + "\n\n" + repeat("[a] ![a] ", 100), false},
		"lines in a deep list":   {repeat("1. ", 10_000) + "a" + repeat("\n", 10_000), false},
	} {
		page := statement.Render(c.source+"\n\n<script>", "")
		if strings.Contains(page, "too much markup") == c.formatted || strings.Contains(page, "<script>") {
			t.Errorf("%s became %.200s", name, page)
		}
	}
}
