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

func TestTwoFilesOrTestsForOnePlaceAreRefused(t *testing.T) {
	t.Parallel()
	root := start(t).Root()
	root.Publish("sum", 1)
	sender, body := form(t, root, map[string]string{"7.in": "1 1", "7.ans": "2", "7.out": "3"})
	sender.Do("POST problems/sum/test-files", body).Refused(400, "invalid_files", "7.ans and 7.out")
	sender.Do("POST problems/sum/test-files", strings.Replace(string(body), "7.ans", "7.out", 1)).Refused(400, "invalid_files", "7.out is given twice")
	root.Do("POST problems/sum/tests", object{"tests": []api.Test{{Name: "big"}, {Name: "big"}}}).Refused(400, "invalid_files", "big.in is given twice")
}

func TestTextMeetsTheSameLimitHoweverItIsSpelt(t *testing.T) {
	t.Parallel()
	s := start(t)
	request := `{"language": "python", "code": "print(len(open(0).read()))", "stdin": "` + strings.Repeat(`\u0436`, 16<<20/len("ж")) + `"}`
	equal(t, "characters", call[api.Run](s.Client, "POST runs?wait=true", request).Result.Cases[0].Stdout, "8388608\n")
	s.Do("POST runs", "{\"language\": \"python\", \"code\": \"print('\xe6')\"}").Refused(400, "invalid_json", "UTF-8")
}

func TestARunKeepsNothingThatWasNotChecked(t *testing.T) {
	t.Parallel()
	s := start(t)
	comparing := func(field string, value any) object {
		return object{"mode": "bench", "tests": []api.Test{{}}, "solutions": []api.Source{{Language: "python", Code: "pass"}}, field: value}
	}
	s.Do("POST runs", comparing("language", strings.Repeat("x", 201))).Refused(400, "invalid_request", "200 bytes")
	s.Do("POST runs", comparing("files", []api.File{{Name: strings.Repeat("x", 1<<20)}})).Refused(400, "unknown_language")
}
