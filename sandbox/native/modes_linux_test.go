package native

import (
	_ "embed"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/tryout-judge/tryout/sandbox/conformance"
)

//go:embed testdata/native.c
var nativeSource string

// TestEachMode runs with whichever cgroups this machine gives, and with none.
func TestEachMode(t *testing.T) {
	for _, cgroups := range []Cgroups{CgroupsAuto, CgroupsOff} {
		t.Run(string(cgroups), func(t *testing.T) {
			t.Parallel()
			r := newRunner(t, Options{Cgroups: cgroups})
			if want := os.Getenv("TRYOUT_TEST_MODE"); cgroups == CgroupsAuto && want != "" && r.Mode() != want {
				t.Fatalf("mode = %s (%v), want %s", r.Mode(), r.pool.cgroupError(), want)
			}
			if r.pool.cgroupError() != nil {
				t.Skipf("the same as with cgroups off: %v", r.pool.cgroupError())
			}
			t.Logf("%s, as user %d", r.Mode(), os.Geteuid())
			t.Run("conformance", func(t *testing.T) { conformance.Run(t, r, conformance.C(t, r)) })
			program := compile(t, r, "gcc", "native.c", nativeSource)
			t.Run("verdicts", func(t *testing.T) { testVerdicts(t, r, program) })
			t.Run("calls", func(t *testing.T) { testCalls(t, r, program) })
			t.Run("isolation", func(t *testing.T) { testIsolation(t, r, program) })
		})
	}
}

// TestAsAnOrdinaryUser repeats the tests that depend on who runs them.
func TestAsAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("all the tests already run as an ordinary user")
	}
	t.Parallel()
	again := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^Test(EachMode|Toolchain|Diagnose|KilledServer)")
	again.Dir, again.Env = "/", []string{"PATH=/usr/bin:/bin"}
	again.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestDiagnose(t *testing.T) {
	checks := Diagnose(t.Context())
	for _, check := range checks {
		if !check.OK && (!check.Optional || check.Fix == "") || check.Detail == "" {
			t.Errorf("%+v", check)
		}
	}
	if len(checks) != 9 {
		t.Errorf("got %d checks: %+v", len(checks), checks)
	}
}
