package verdict_test

import (
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
)

func TestAHiddenCaseShowsNoRawOutput(t *testing.T) {
	hidden := verdict.Case{Hidden: true, Feedback: true, Raw: &verdict.Raw{Stdout: []byte("secret")}}
	if shown := hidden.ForStudent(); shown.Raw != nil {
		t.Errorf("a student sees %+v", shown.Raw)
	}
}
