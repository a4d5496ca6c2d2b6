// Package judgetest gives tests a Judge on the real engines. Their TestMain is languagetest.Main.
package judgetest

import (
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
)

// Settings are ordinary limits, for a test to change.
func Settings() judge.Settings {
	return judge.Settings{
		Threads: 2, SourceSize: 128 << 10, SourceFiles: 64,
		Run:       problems.Limits{Time: 10 * time.Second, Memory: 256 << 20, Output: 10 << 20},
		InputWait: time.Minute,
		Test:      problems.Limits{Time: time.Second, Memory: 256 << 20, Output: 10 << 20},
		Floor:     problems.Limits{Time: 10 * time.Millisecond, Memory: 16 << 20},
		Ceiling:   problems.Limits{Time: 20 * time.Second, Memory: 1 << 30},
		Disk:      64 << 20, Processes: 32, CheckerTime: time.Second,
	}
}

// New returns a Judge with both engines.
func New(tb testing.TB) *judge.Judge {
	tb.Helper()
	return judge.New(languagetest.Builder(tb), Settings())
}
