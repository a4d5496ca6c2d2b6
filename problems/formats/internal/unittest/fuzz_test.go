package unittest

import (
	"slices"
	"strings"
	"testing"
)

func FuzzTextIsNeverTakenForCode(f *testing.F) {
	f.Add("\nclass B(TestCase):\n    def test_b(self): pass\nimport os\n")
	f.Add(`(''' """ \ # @skip`)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		line := strings.ReplaceAll(text, "\n", " ")
		source := "import solution # " + line + "\nclass A(TestCase):\n" +
			`    """` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"""` + "\n" +
			"    def test_one(self, a='" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(line) + "'): pass\n" +
			"# " + line + "\n    def test_two(self): pass\n"
		methods, imports := Methods(source), Imports(source)
		if !slices.Equal(methods, []string{"A.test_one", "A.test_two"}) || !slices.Equal(imports, []string{"solution"}) {
			t.Fatalf("found %q and %q in\n%s", methods, imports, source)
		}
	})
}

func FuzzEachTestIsListedOnce(f *testing.F) {
	f.Add("class A(TestCase):\n def test_a(s): 0\n @skip\n def test_b(s): 0\nclass B(A,\n A):\n async def test_a(s): 0\nclass A(B): 0\n")
	f.Fuzz(func(t *testing.T, source string) {
		methods := Methods(source)
		if len(slices.Compact(slices.Sorted(slices.Values(methods)))) != len(methods) {
			t.Fatalf("found %q", methods)
		}
	})
}
