package main

import (
	"fmt"
	"slices"
	"time"
)

// A row is one figure beside its reference. Those that it lacks are empty.
type row struct {
	work, ours, reference, ratio, target string
}

func (r row) print() {
	fmt.Printf("| %s | %s | %s | %s | %s |\n", r.work, r.ours, r.reference, r.ratio, r.target)
}

// medians times each piece of work in turn, round after round, so that all meet the same machine.
// The first round only warms up.
func medians(rounds int, pause time.Duration, works ...func() error) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(works))
	for range rounds + 1 {
		for i, work := range works {
			time.Sleep(pause)
			start := time.Now()
			if err := work(); err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], time.Since(start))
		}
	}
	result := make([]time.Duration, len(works))
	for i := range result {
		result[i] = median(samples[i][1:])
	}
	return result, nil
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func ms(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}

func times(longer, shorter time.Duration) string {
	return fmt.Sprintf("%.1f×", float64(longer)/float64(shorter))
}
