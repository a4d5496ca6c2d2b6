package app_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestNoldOJExportIsUploadedAsAFileOrAsTheBody(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	const export = `{"version": 1, "problem": {"title": "Sum", "time_limit": 2000, "memory_limit": 128},
		"test_cases": [{"input_data": "1 2", "output_data": "3", "score": 100}]}`
	sender, body := form(t, root, map[string]string{"problem-7.JSON": export})
	sender.Do("PUT problems/file/package", body).OK()
	root.With("Content-Type", "application/json").Do("PUT problems/body/package", export).OK()
	for _, id := range []string{"file", "body"} {
		for code, want := range map[string]verdict.Status{sum: verdict.Accepted, "print(4)": verdict.WrongAnswer} {
			equal(t, id, call[api.Submission](root, "POST submissions?wait=true", python(code, id)).Result.Status, want)
		}
	}
}

func TestARequestOfCountlessEmptyValuesIsRefusedUnbuilt(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.Do("POST runs", `{"tests": [`+strings.Repeat("{},", 250_000)+`{}]}`).Refused(413, "body_too_large", "JSON values")
	s.Do("POST runs", object{"language": "python", "code": "pass", "stdin": `\"` + strings.Repeat(",", 250_000)}).OK()
}
