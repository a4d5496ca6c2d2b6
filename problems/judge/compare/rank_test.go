package compare

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/problems/verdict"
)

func TestThresholdsAreInclusive(t *testing.T) {
	for relative, want := range map[float64]verdict.Rank{
		0.86: verdict.Faster, 0.87: verdict.Similar, 1.15: verdict.Similar,
		1.151: verdict.Slower, 1.5: verdict.Slower, 1.501: verdict.MuchSlower,
	} {
		if got := Defaults().rank(relative); got != want {
			t.Errorf("%g is %s, want %s", relative, got, want)
		}
	}
}

func TestSummarise(t *testing.T) {
	var got verdict.Statistics
	summarise([]float64{9, 1, 2, 4}, &got)
	if want := (verdict.Statistics{MinMS: 1, MedianMS: 3, MeanMS: 4, MaxMS: 9, StdevMS: math.Sqrt(38.0 / 3)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		var s verdict.Statistics
		summarise(rapid.SliceOfN(rapid.Float64Range(0, 1e4), 1, 30).Draw(t, "samples"), &s)
		if !(s.MinMS <= s.MedianMS && s.MedianMS <= s.MaxMS && s.StdevMS <= s.MaxMS-s.MinMS+1e-9) {
			t.Fatalf("%+v", s)
		}
	})
}
