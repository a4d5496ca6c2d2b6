package verdict_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
)

const secret = "SECRET"

// leaky fills every text of a case that a test or a program can reach, whatever fields Case gains.
func leaky(status verdict.Status) verdict.Case {
	c := verdict.Case{ExitCode: 77, Images: []verdict.Image{{Name: secret}}}
	for _, field := range reflect.ValueOf(&c).Elem().Fields() {
		if field.Kind() == reflect.String {
			field.SetString(secret)
		}
	}
	c.Name, c.Group, c.Status, c.Engine, c.TimeMS, c.Hidden = "7", "large", status, verdict.Wasm, 1.5, true
	return c
}

func TestAHiddenCaseKeepsOnlyItsStatusTimeAndMemory(t *testing.T) {
	for _, status := range []verdict.Status{verdict.Accepted, verdict.WrongAnswer, verdict.RuntimeError, verdict.SystemError} {
		v := verdict.Verdict{Status: status, Cases: []verdict.Case{leaky(status)}}
		if status == verdict.SystemError {
			v.Message = secret
		}
		shown := v.ForStudent()
		text, err := json.Marshal(shown)
		if err != nil || strings.Contains(string(text), secret) || shown.Cases[0].ExitCode != 0 {
			t.Errorf("%s leaks: %s (%v)", status, text, err)
		}
		if c := shown.Cases[0]; c.Status != status || c.TimeMS != 1.5 || c.Name != "7" {
			t.Errorf("%s lost what a student may see: %+v", status, c)
		}
		if v.Cases[0].Stdout != secret {
			t.Error("the original was changed")
		}
	}
}

func TestWhichMessagesAStudentSees(t *testing.T) {
	for _, tc := range []struct {
		status                 verdict.Status
		hidden, feedback, want bool
	}{
		{verdict.WrongAnswer, false, false, true},
		{verdict.WrongAnswer, true, false, false},
		{verdict.WrongAnswer, true, true, true},
		{verdict.SystemError, false, false, false},
		{verdict.SystemError, true, true, false},
	} {
		c := leaky(tc.status)
		c.Hidden, c.Feedback = tc.hidden, tc.feedback
		if shown := c.ForStudent(); (shown.Message == secret) != tc.want || shown.JudgeMessage != "" {
			t.Errorf("%+v: shown %+v", tc, shown)
		}
	}
}
