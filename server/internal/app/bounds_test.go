package app_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// numbered returns so many files, of which each two are a test.
func numbered(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("tests/%d.%s", i/2, []string{"in", "out"}[i%2])] = "1"
	}
	return files
}

func TestARequestAtALimitIsTakenAndOnePastItRefused(t *testing.T) {
	t.Parallel()
	root := start(t, "--request-mb=1", "--upload-files=20", "--upload-mb=1").Root()
	root.Publish("sum", 1)
	root.Do("PUT problems/quiz/package", zipOf(t, map[string]string{"problem.toml": `kind = "submit_answer"`, "tests/1.in": "", "tests/1.out": "1"})).OK()
	hashes := func(n int) string { return strings.Repeat("#", n) }
	with := func(name string, value any) object { return object{"language": "python", "code": "pass", name: value} }
	comparing := func(name string, value any) object {
		return object{"mode": "microbench", "language": "python", "code": "1 / 0", "tests": []api.Test{{}}, name: value}
	}
	judge0 := object{"language_id": 71, "source_code": "pass"}
	for _, c := range []struct {
		route   string
		limit   int
		body    func(n int) any
		refusal string
	}{
		{"POST runs", 128 << 10, func(n int) any { return with("code", hashes(n)) }, "128 KiB"},
		{"POST runs", 1 << 20, func(n int) any { return with("stdin", hashes(n)) }, "limit is 1048576"},
		{"POST runs", 1 << 20, func(n int) any { return with("tests", []api.Test{{Input: "1", Expected: hashes(n - 1)}}) }, "limit is 1048576"},
		{"POST runs", 200, func(n int) any { return with("tests", make([]api.Test, n)) }, "limit is 200"},
		{"POST runs", 20_000, func(n int) any { return with("limits", object{"time_ms": n}) }, "to 20000 ms"},
		{"POST runs", -10, func(n int) any { return with("limits", object{"time_ms": -n}) }, "from 10"},
		{"POST runs", 1024, func(n int) any { return with("limits", object{"memory_mb": n}) }, "to 1024 MiB"},
		{"POST runs", -16, func(n int) any { return with("limits", object{"memory_mb": -n}) }, "from 16"},
		{"POST runs", 8, func(n int) any { return comparing("solutions", slices.Repeat([]object{{"code": "1 / 0"}}, n-1)) }, "limit is 8"},
		{"POST runs", 1000, func(n int) any { return comparing("params", object{"repeats": n}) }, "to 1000"},
		{"POST runs", 1_000_000, func(n int) any { return comparing("params", object{"number": n}) }, "to 1000000"},
		{"POST submissions", 10 << 20, func(n int) any { return object{"problem": "quiz", "answer": hashes(n)} }, "limit is 10485760"},
		{"POST lint", 128 << 10, func(n int) any { return with("code", hashes(n)) }, "128 KiB"},
		{"PUT problems/many/package", 10, func(n int) any { return zipOf(t, numbered(2*n)) }, "20 files"},
		{"PUT problems/large/package", 1 << 20, func(n int) any { return zipOf(t, map[string]string{"1.in": hashes(n - 1), "1.out": "1"}) }, "1 MiB"},
		{"POST /judge0/submissions", 200_000, func(n int) any { return object{"language_id": 71, "source_code": "pass", "more": make([]int, n-1)} }, "JSON values"},
		{"POST problems", 100, func(n int) any { return object{"id": strings.Repeat("ж", n)} }, "100 letters"},
		{"POST problems", 85, func(n int) any { return object{"id": strings.Repeat("中", n)} }, "255 bytes"},
		{"POST users", 64, func(n int) any { return object{"username": strings.Repeat("ж", n)} }, "64 letters"},
		{"POST problems/sum/checks", 50, func(n int) any { return object{"pasted": slices.Repeat([]object{{"test": "sample/1"}}, n)} }, "50 outputs"},
		{"POST /judge0/submissions/batch", 20, func(n int) any { return object{"submissions": slices.Repeat([]object{judge0}, n)} }, "20"},
		{"POST /judge0/submissions", 63, func(n int) any {
			return object{"language_id": 71, "source_code": "pass", "additional_files": base64.StdEncoding.EncodeToString(zipOf(t, numbered(n)))}
		}, "63 files"},
	} {
		root.Do(c.route, c.body(c.limit)).OK()
		if past := root.Do(c.route, c.body(c.limit+1)); past.Status/100 != 4 || !strings.Contains(string(past.Body), c.refusal) {
			t.Errorf("%s with %d: %d %.200s, want a refusal with %q", c.route, c.limit+1, past.Status, past.Body, c.refusal)
		}
	}
}

func TestAProgramAtALimitPassesAndOnePastItIsToldSo(t *testing.T) {
	t.Parallel()
	s := start(t)
	const inC = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { %s }"
	for _, c := range []struct {
		language, code string
		limit          int
		status         verdict.Status
		message        string
	}{
		{"python", `print(end="x" * %d)`, 10 << 20, verdict.OutputLimitExceeded, "10 MiB"},
		{"js", `process.stdout.write("x".repeat(%d))`, 10 << 20, verdict.OutputLimitExceeded, "10 MiB"},
		{"c", fmt.Sprintf(inC, `printf("%%*d", %d, 1);`), 10 << 20, verdict.OutputLimitExceeded, "10 MiB"},
		{"python", `with open("f", "wb") as f: f.write(bytes(%d << 12))`, 64 << 8, verdict.OutputLimitExceeded, "64 MiB"},
		{"python", `for i in range(%d): open(f"{i}.png", "w").write("x")`, 16, verdict.OK, "16"},
		{"python", `open("a.png", "w").write("x" * %d)`, 4 << 20, verdict.OK, "4 MiB"},
	} {
		outcome := func(n int) *verdict.Verdict {
			return call[api.Run](s.Client, "POST runs?wait=true", object{"language": c.language, "code": fmt.Sprintf(c.code, n)}).Result
		}
		at, past := outcome(c.limit), outcome(c.limit+1)
		equal(t, c.code+" at the limit", []any{at.Status, at.Message}, []any{verdict.OK, ""})
		if past.Status != c.status || !strings.Contains(past.Message, c.message) {
			t.Errorf("%s past the limit: %s %q", c.code, past.Status, past.Message)
		}
	}
}
