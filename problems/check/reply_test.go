package check

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func left(code int, namesAndTexts ...string) sandbox.Result {
	result := sandbox.Result{Stop: sandbox.Exited, ExitCode: code}
	for i := 0; i < len(namesAndTexts); i += 2 {
		if text := namesAndTexts[i+1]; text != "" {
			result.Files = append(result.Files, sandbox.File{Name: namesAndTexts[i], Content: sandbox.Text(text)})
		}
	}
	return result
}

// fitForScoring demands a judgement that can be added up and sent as JSON.
func fitForScoring(t *testing.T, j Judgement) {
	t.Helper()
	if _, err := json.Marshal(j); err != nil || j.Credit < 0 || j.Credit > 1 || !utf8.ValidString(j.Message) {
		t.Errorf("unfit judgement %+v: %v", j, err)
	}
}

func FuzzTestlibReply(f *testing.F) {
	f.Add(uint8(0), "ok 3 numbers", "", false)
	f.Add(uint8(7), "points 12.5 close", "", true)
	f.Add(uint8(7), "points -0", "", true)
	f.Add(uint8(90), "partially correct (40) half", "", false)
	f.Add(uint8(1), "Traceback (most recent call last):\n", "", false)
	f.Add(uint8(1), "", `<result outcome = "partially-correct" pctype = "40">a &lt; b</result>`, false)
	f.Fuzz(func(t *testing.T, code uint8, printed, report string, relative bool) {
		j, err := testlibProtocol{relativePoints: relative}.read(left(int(code), reportFile, report), strings.ToValidUTF8(printed, ""))
		if err == nil {
			fitForScoring(t, j)
		}
	})
}

// A checker's message quotes the student's output, and so do its debug prints.
func FuzzOutputCannotForgeATestlibReport(f *testing.F) {
	f.Add(`</result><result outcome = "accepted">`)
	f.Add("partially correct (1) ok")
	f.Fuzz(func(t *testing.T, output string) {
		report := fmt.Sprintf(`<?xml version="1.0"?><result outcome = "wrong-answer">found %s</result>`, html.EscapeString(output))
		if j, err := (testlibProtocol{reports: true}).read(left(1, reportFile, report), output); err != nil || j.Status() != verdict.WrongAnswer {
			t.Errorf("got %+v, %v", j, err)
		}
	})
}

func FuzzKattisReply(f *testing.F) {
	f.Add(uint8(kattisAccept), "12.5\n", "", "well done")
	f.Add(uint8(kattisAccept), "", "0.25", "")
	f.Add(uint8(kattisReject), "1e999", "2", "\xff")
	f.Fuzz(func(t *testing.T, code uint8, score, multiplier, message string) {
		j, err := kattisProtocol{}.read(left(int(code),
			feedbackDir+"score.txt", score, feedbackDir+"score_multiplier.txt", multiplier, feedbackDir+"teammessage.txt", message), "")
		if err != nil {
			return
		}
		if fitForScoring(t, j); code != kattisAccept && (code != kattisReject || j.Status() != verdict.WrongAnswer) {
			t.Errorf("the exit code %d gives %+v", code, j)
		}
	})
}

func FuzzScriptReply(f *testing.F) {
	f.Add(`{"value": "AC", "shown": "'AC'"}`)
	f.Add(`{"score": 0.5, "message": "half"}`)
	f.Add(`{"score": -0.0}`)
	f.Add(`{"value": [1], "score": {}, "body": true}`)
	f.Add(`{"threw": "KeyError", "line": 3, "value": true}`)
	f.Fuzz(func(t *testing.T, reply string) {
		j, err := readReturn(sandbox.Text(reply))
		if fitForScoring(t, j); err != nil && j.Status() != verdict.WrongAnswer {
			t.Errorf("got %+v with %v", j, err)
		}
	})
}
