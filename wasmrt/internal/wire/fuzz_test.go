package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
)

func show(r *Report) string { return fmt.Sprint(r.Job, r.Output, r.Fetch, r.Wait, r.Done) }

// A worker may die at any byte. What it had sent whole arrives unchanged, fields of zero too, and the rest not at all.
func FuzzReportsArriveWholeOrNotAtAll(f *testing.F) {
	f.Add(uint64(1), int64(-1), []byte("out\xff"), uint16(9999))
	f.Add(uint64(0), int64(0), []byte{}, uint16(9999))
	f.Add(uint64(7), int64(1<<40), []byte("a"), uint16(600))
	f.Fuzz(func(t *testing.T, job uint64, number int64, data []byte, cut uint16) {
		reports := []*Report{
			{Job: job, Output: []Output{{int(number), data}}, Fetch: &Fetch{int(number), number, number}},
			{Job: job, Wait: &Wait{Input: number > 0}},
			{Job: job, Done: &Done{Result: Result{Stop: sandbox.Stop(data), ExitCode: int(number), Files: []Blob{{string(data), number, data}}}}},
		}
		var stream bytes.Buffer
		var want []string
		sender := NewSender[Report](&stream)
		for _, report := range reports {
			if sender.Send(report); stream.Len() <= int(cut) {
				want = append(want, show(report))
			}
		}
		var got []string
		err := Receive(io.LimitReader(&stream, int64(cut)), func(r *Report) error {
			got = append(got, show(r))
			return nil
		})
		if fmt.Sprint(got) != fmt.Sprint(want) || !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}
