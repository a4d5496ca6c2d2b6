package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// nanosecond, in milliseconds, stands in for a median that the clock saw as zero.
const nanosecond = 1e-6

func (c *contest) placings() []verdict.Placing {
	racing := c.racing()
	for _, e := range racing {
		summarise(e.samples, &e.figures)
	}
	slices.SortStableFunc(racing, func(a, b *entrant) int { return cmp.Compare(a.figures.MedianMS, b.figures.MedianMS) })
	reference := slices.IndexFunc(racing, func(e *entrant) bool { return e.Reference })

	placings := make([]verdict.Placing, 0, len(c.entrants))
	for i, e := range racing {
		e.figures.Relative = max(e.figures.MedianMS, nanosecond) / max(racing[max(reference, 0)].figures.MedianMS, nanosecond)
		e.placing.Statistics, e.placing.Rank = &e.figures, c.rank(e.figures.Relative)
		if i == reference {
			e.placing.Rank = verdict.Reference
		}
		placings = append(placings, e.placing)
	}
	for _, e := range c.entrants {
		if e.failed() {
			placings = append(placings, e.placing)
		}
	}
	return placings
}

func (o Options) rank(relative float64) verdict.Rank {
	switch {
	case relative < 1/o.Similar:
		return verdict.Faster
	case relative <= o.Similar:
		return verdict.Similar
	case relative <= o.MuchSlower:
		return verdict.Slower
	}
	return verdict.MuchSlower
}

// summarise needs at least one sample. Its deviation is that of a sample, not of a population.
func summarise(samples []float64, s *verdict.Statistics) {
	sorted, n := slices.Sorted(slices.Values(samples)), len(samples)
	s.MinMS, s.MaxMS, s.MedianMS = sorted[0], sorted[n-1], (sorted[(n-1)/2]+sorted[n/2])/2
	var sum, squares float64
	for _, sample := range sorted {
		sum += sample
	}
	s.MeanMS = sum / float64(n)
	for _, sample := range sorted {
		squares += (sample - s.MeanMS) * (sample - s.MeanMS)
	}
	s.StdevMS = math.Sqrt(squares / float64(max(n-1, 1)))
}
