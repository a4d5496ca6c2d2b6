package native

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	Init()
	os.Exit(m.Run())
}

func TestDiagnose(t *testing.T) {
	for _, c := range Diagnose(t.Context()) {
		t.Logf("%+v", c)
		if !c.OK && !c.Optional {
			t.Fail()
		}
	}
}
