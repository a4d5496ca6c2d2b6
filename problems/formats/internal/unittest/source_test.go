package unittest

import (
	"slices"
	"strings"
	"testing"
)

const suite = `
import unittest, os.path as p
from shapes import (
    Square,  # from comment import x
)
TEXT = """
class Quoted(unittest.TestCase):
    def test_quoted(self): pass
"""

class Shared:
    def test_area(self): pass
    def test_replaced(self): pass

class Squares(
    Shared, unittest.TestCase,
):
    def helper(self):
        def test_nested(): pass
        return [
"# (",
        ]
# a comment at the margin
    @mock.patch("x")
    async def test_side(self): pass
    @unittest.skip("later")
    def test_replaced(self): pass

class Кубы(Squares):
	def test_объём(self): pass

@unittest.skip("later")
class Later(unittest.TestCase):
    def test_later(self): pass

def test_function(): pass
`

func TestMethods(t *testing.T) {
	want := strings.Fields("Squares.test_area Squares.test_side Кубы.test_area Кубы.test_side Кубы.test_объём")
	if got := Methods(suite); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestImports(t *testing.T) {
	if got := Imports(suite); !slices.Equal(got, []string{"os.path", "shapes", "unittest"}) {
		t.Errorf("got %v", got)
	}
}
