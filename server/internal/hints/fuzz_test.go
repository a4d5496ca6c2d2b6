package hints

import (
	"strings"
	"testing"
)

func FuzzNoWordsHideASolution(f *testing.F) {
	f.Add("Look at `a`:\n```python", "```\nGood luck!")
	f.Add("~~~\n```a```", "")
	f.Fuzz(func(t *testing.T, before, after string) {
		reply := strings.Join([]string{before, "a, b = map(int, input().split())", "print(a + b)", after}, "\n")
		if !solves(reply, "print(input())", "") {
			t.Fatal("it would be shown")
		}
	})
}
