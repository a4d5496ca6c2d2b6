package score

// The ways to turn the scores of parts into the score of a whole.
const (
	Sum = "sum"
	Min = "min"
	Max = "max"
	Avg = "avg"
	// MinScore is the whole's points times the lowest share that a part earned of its own.
	MinScore = "min_score"
	// All is all or nothing.
	All = "all"
	// MaxTime is NoldOJ's name for All. Every group reports its slowest test.
	MaxTime = "max_time"
	// Custom leaves it to the script.
	Custom = "custom"
)

// Aggregates lists the name of every aggregate.
func Aggregates() []string {
	return []string{Sum, Min, Max, Avg, MinScore, All, MaxTime, Custom}
}

// picks reports whether an aggregate gives one typical part's score, and not something built on their total.
func picks(aggregate string) bool {
	return aggregate == Min || aggregate == Max || aggregate == Avg
}

// combine applies an aggregate to plain numbers. Those that do not pick add up.
func combine(aggregate string, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	total, least, most := 0.0, values[0], values[0]
	for _, value := range values {
		total, least, most = total+value, min(least, value), max(most, value)
	}
	switch aggregate {
	case Min:
		return least
	case Max:
		return most
	case Avg:
		return total / float64(len(values))
	}
	return total
}

// earned is what a whole worth so much gets for its parts' outcomes.
func earned(aggregate string, worth float64, parts []outcome) float64 {
	scores := make([]float64, len(parts))
	lowest := 1.0
	for i, part := range parts {
		scores[i], lowest = part.score, min(lowest, part.share)
	}
	switch aggregate {
	case MinScore:
		return worth * lowest
	case All, MaxTime:
		if lowest < 1 {
			return 0
		}
		return worth
	}
	return combine(aggregate, scores)
}
