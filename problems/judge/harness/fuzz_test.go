package harness

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func reportOf(text string) []sandbox.File {
	return []sandbox.File{{Name: reportName, Content: sandbox.Text(text)}}
}

func FuzzOnlyTheHarnessCanPassATest(f *testing.F) {
	const token = "0123456789abcdef0123456789abcdef"
	f.Add("\nAC\n")
	f.Add(token[1:] + "\nAC\nwell done")
	f.Fuzz(func(t *testing.T, text string) {
		call := Call{token: token}
		if status, _ := call.Report(reportOf(text)); status != verdict.RuntimeError && !strings.Contains(text, token) {
			t.Errorf("a report without the secret gives %s", status)
		}
		if status, message := call.Report(reportOf(token + "\nWA\n" + text)); status != verdict.WrongAnswer || !strings.HasPrefix(text, message) {
			t.Errorf("a failure gives %s and %q", status, message)
		}
	})
}

func FuzzLoopReportHasNoNonsense(f *testing.F) {
	f.Add(`{"begun": 3, "timed": 2, "ms": 1.5, "heap_bytes": 100}`)
	f.Add(`{"begun": -1, "timed": 1, "ms": 1, "heap_bytes": -9}`)
	f.Fuzz(func(t *testing.T, text string) {
		r := ReadLoop(reportOf(text))
		if _, err := json.Marshal(r); err != nil || r.Begun < 0 || r.Timed < 0 || r.MS < 0 || r.HeapBytes < 0 {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func FuzzJavaScriptStringsEndNoStatement(f *testing.F) {
	f.Add("; c = 3\n'` \\ ( // /*")
	f.Fuzz(func(t *testing.T, text string) {
		literal, _ := json.Marshal(text)
		want := []string{"a = [" + string(literal) + "]", "b = " + string(literal)}
		got := statements(strings.Join(want, "\n"))
		if !slices.EqualFunc(got, want, func(a, b string) bool { return strings.TrimSpace(a) == b }) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
