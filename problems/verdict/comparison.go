package verdict

// A Comparison ranks solutions of one problem by their speed.
type Comparison struct {
	// Solutions has the fastest first, and last those that were not ranked.
	Solutions []Placing `json:"solutions"`
	// InProcess says that the times are of calls within one process, and not of whole runs.
	InProcess bool `json:"in_process"`
	// MixedEngines says that the times come from different engines, and so do not compare the code alone.
	MixedEngines bool `json:"mixed_engines"`
	// Shortened says that there was time for fewer runs than were asked for.
	Shortened bool `json:"shortened"`
}

// A Placing is one solution's place in a Comparison.
type Placing struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Engine Engine `json:"engine,omitempty"`

	// Rank and Statistics are absent for a solution that failed.
	Rank       Rank        `json:"rank,omitempty"`
	Statistics *Statistics `json:"statistics,omitempty"`

	// Message or CompileOutput says why it failed, and Case on which test.
	Message       string `json:"message,omitempty"`
	CompileOutput string `json:"compile_output,omitempty"`
	Case          *Case  `json:"case,omitempty"`
}

// Statistics describe a solution's CPU time for a test. One sample is the mean of one pass over the tests.
type Statistics struct {
	// Runs counts the runs or calls that were timed.
	Runs     int     `json:"runs"`
	MinMS    float64 `json:"min_ms"`
	MedianMS float64 `json:"median_ms"`
	MeanMS   float64 `json:"mean_ms"`
	MaxMS    float64 `json:"max_ms"`
	StdevMS  float64 `json:"stdev_ms"`
	// Relative is the median divided by the reference's, or else by the fastest.
	Relative float64 `json:"relative"`
	// MemoryKB is the peak of a whole run, and HeapBytes that of Python's heap in one call.
	MemoryKB  int64 `json:"memory_kb"`
	HeapBytes int64 `json:"heap_bytes,omitempty"`
	// Work is WebAssembly's metered count for one whole run of every test. It is the same on a busy machine.
	Work int64 `json:"work,omitempty"`
}

// Rank says how a solution's speed relates to the fastest, or to the reference.
type Rank string

// Only a comparison with a reference has the first two.
const (
	Reference  Rank = "REFERENCE"
	Faster     Rank = "FASTER"
	Similar    Rank = "SIMILAR"
	Slower     Rank = "SLOWER"
	MuchSlower Rank = "MUCH_SLOWER"
)

// A Timing holds the exact figures of a case that was run to be measured.
type Timing struct {
	// MS is the CPU time of the run, or the mean of its Runs calls.
	MS        float64 `json:"ms"`
	Runs      int     `json:"runs"`
	Work      int64   `json:"work,omitempty"`
	HeapBytes int64   `json:"heap_bytes,omitempty"`
}

func (c Comparison) forStudent() *Comparison {
	shown := make([]Placing, len(c.Solutions))
	for i, s := range c.Solutions {
		if s.Case != nil {
			s.Case = new(s.Case.ForStudent())
		}
		if s.Status == SystemError {
			s.Message = notYourFault
		}
		shown[i] = s
	}
	c.Solutions = shown
	return &c
}
