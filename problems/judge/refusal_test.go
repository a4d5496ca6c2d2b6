package judge_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
)

func TestRefusals(t *testing.T) {
	limited := func(limits problems.Limits) judge.Job {
		job := program("python", "")
		job.Limits = limits
		return job
	}
	var many []string
	for i := range 65 {
		many = append(many, fmt.Sprintf("m%d.py", i), "")
	}
	onlyC := pairs(problems.Stdin, "", "")
	onlyC.Languages = []string{"c"}
	hidden := against(pairs(problems.Stdin, "", ""), program("python", ""))
	hidden.VisibleOnly = true

	j := withoutNative(t)
	for _, tc := range []struct {
		job           judge.Job
		code, message string
	}{
		{program("python", strings.Repeat("#", 128<<10)), "", ""},
		{program("python", many[2:]...), "", ""},
		{program("cobol", ""), judge.UnknownLanguage, "use one of python, javascript"},
		{program("cpp", ""), judge.LanguageUnavailable, "C++ is unavailable: the sandbox is off"},
		{program("python", strings.Repeat("#", 128<<10+1)), judge.SourceTooLarge, "128 KiB"},
		{program("python", many...), judge.SourceTooLarge, "65 files"},
		{program("python", "../main.py", ""), judge.InvalidFiles, "inside the work folder"},
		{program("python", "notes.txt", ""), judge.InvalidFiles, "name one main.py"},
		{program("python", "main.py", "", ".Tryout/harness.py", ""), judge.InvalidFiles, "reserved"},
		{program("python", "main.py", "", "x.bytecode", ""), judge.InvalidFiles, "reserved"},
		{limited(problems.Limits{Time: -1}), judge.InvalidLimits, "from 10 to 20000 ms"},
		{limited(problems.Limits{Time: time.Hour}), judge.InvalidLimits, "time limit"},
		{limited(problems.Limits{Memory: 1 << 40}), judge.InvalidLimits, "from 16 to 1024 MiB"},
		{against(onlyC, program("python", "")), judge.LanguageNotAllowed, "use c"},
		{against(pairs(problems.Unittest, "", ""), program("js", "")), judge.LanguageNotAllowed, "unittest"},
		{hidden, judge.NoTests, "no visible tests"},
	} {
		var got judge.Refusal
		if refusal, ok := errors.AsType[*judge.Refusal](j.Check(tc.job)); ok {
			got = *refusal
		}
		if got.Code != tc.code || !strings.Contains(got.Message, tc.message) {
			t.Errorf("got %+v, want %s: %s", got, tc.code, tc.message)
		}
	}
}
