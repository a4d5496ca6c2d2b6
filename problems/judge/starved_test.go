package judge_test

import (
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/judge/judgetest"
)

// To the judge, a program that computes and then sleeps past the backstop looks like one that a busy machine has starved.
func TestAStarvedFreeRunGetsRoomToFinish(t *testing.T) {
	t.Parallel()
	job := program("python", "import time\nprint('a')\nwhile time.process_time() < 0.1: pass\ntime.sleep(1.7)\nprint('b')")
	job.Limits.Time = 300 * time.Millisecond
	v := judgetest.New(t).Run(t.Context(), job)
	if expect(t, v, "OK/wasm"); v.Cases[0].Stdout != "a\nb\n" {
		t.Errorf("printed %q", v.Cases[0].Stdout)
	}
}
