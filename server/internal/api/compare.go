package api

// A Contender is one of the solutions that a run compares.
type Contender struct {
	Name string `json:"name,omitempty"`
	// Source takes the request's language if it names none.
	Source
	// Reference makes this the solution that the others are measured against.
	Reference bool `json:"reference,omitempty"`
}

// BenchParams say how much to measure. An absent field takes the default.
type BenchParams struct {
	// Repeats is the number of runs of each test, in the mode bench.
	Repeats *int `json:"repeats,omitempty"`
	// Number is that of calls in a round, in the mode microbench.
	Number *int `json:"number,omitempty"`
}
