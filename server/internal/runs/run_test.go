package runs

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func follow(t rapid.TB, run *Run) (messages []api.ServerMessage) {
	err := run.View(true).Follow(context.Background(), 0, func(batch []api.ServerMessage) error {
		messages = append(messages, batch...)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

func TestOutputIsNeverCutInsideACharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := New("id")
		settle := run.lendOutput(new(atomic.Int64))
		want := map[judge.Stream]string{judge.Stdout: rapid.String().Draw(t, "stdout"), judge.Stderr: rapid.String().Draw(t, "stderr")}
		for rest := maps.Clone(want); rest[judge.Stdout]+rest[judge.Stderr] != ""; {
			stream := rapid.SampledFrom([]judge.Stream{judge.Stdout, judge.Stderr}).Draw(t, "stream")
			n := min(rapid.IntRange(1, 5).Draw(t, "bytes"), len(rest[stream]))
			run.write(stream, []byte(rest[stream][:n]))
			rest[stream] = rest[stream][n:]
			if rapid.Bool().Draw(t, "someone reads") {
				run.since(0)
			}
		}
		settle()
		run.Finish(verdict.Verdict{})
		got := map[judge.Stream]string{judge.Stdout: "", judge.Stderr: ""}
		for _, message := range follow(t, run) {
			if message.Type == api.ServerOutput {
				got[judge.Stream(message.Stream)] += strings.ToValidUTF8(message.Data, "cut")
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestOutputIsBounded(t *testing.T) {
	for name, c := range map[string]struct{ lentToOthers, most int64 }{
		"by itself":             {0, assuredOutput + maxBorrowed},
		"when others flood too": {sharedOutput, assuredOutput},
	} {
		var lent atomic.Int64
		lent.Store(c.lentToOthers)
		run := New("id")
		settle := run.lendOutput(&lent)
		for range 100_000 { // the worst case: a message for every byte
			run.write(judge.Stdout, []byte("o"))
			run.write(judge.Stderr, []byte("e"))
		}
		settle()
		run.Finish(verdict.Verdict{})
		messages := follow(t, run)
		if run.size() > c.most+4*messageOverhead || !messages[len(messages)-2].Truncated || lent.Load() != c.lentToOthers {
			t.Errorf("%s: holds %d bytes, owes %d, ends with %+v", name, run.size(), lent.Load()-c.lentToOthers, messages[len(messages)-2])
		}
	}
}

func TestFinishedRunsAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := registry{handles: map[string]*Handle{}}
		finish := func(id, stdout string) {
			run := Finished(id, verdict.Verdict{Cases: []verdict.Case{{Stdout: stdout}}})
			g.add(&Handle{View: run.View(true)})
			g.retire(run)
		}
		finish("ordinary", "42")
		flood := strings.Repeat("x", 1<<20)
		for i := range 100 {
			finish(strconv.Itoa(i), flood)
		}
		if g.find("ordinary") == nil || g.find("99") == nil || len(g.handles) > 1+shelfBytes>>20 {
			t.Errorf("after floods, %d runs are kept", len(g.handles))
		}
		time.Sleep(keepFor + time.Second)
		if g.find("ordinary") != nil || len(g.handles) > 0 {
			t.Errorf("%d runs outlived their time", len(g.handles))
		}
	})
}
