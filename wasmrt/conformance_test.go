package wasmrt_test

import (
	"testing"

	"github.com/tryout-judge/tryout/sandbox/conformance"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

func TestConformance(t *testing.T) {
	runner := wasmtest.Runner(t)
	t.Run("Python", func(t *testing.T) { conformance.Run(t, runner, conformance.Python("python")) })
	t.Run("JavaScript", func(t *testing.T) { conformance.Run(t, runner, conformance.JavaScript("node")) })
}
