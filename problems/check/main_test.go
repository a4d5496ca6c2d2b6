package check_test

import (
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }
