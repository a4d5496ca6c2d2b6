package native

import (
	"testing"

	"github.com/tryout-judge/tryout/sandbox/conformance"
)

func TestConformance(t *testing.T) {
	r, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	t.Run("c", func(t *testing.T) { conformance.Run(t, r, conformance.C(t, r)) })
	t.Run("py", func(t *testing.T) { conformance.Run(t, r, conformance.Python("/usr/bin/python3", "-u")) })
	t.Run("js", func(t *testing.T) { conformance.Run(t, r, conformance.JavaScript("node")) })
}
