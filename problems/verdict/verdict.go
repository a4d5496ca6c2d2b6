// Package verdict defines the one result that both engines, the terminal, HTTP and WebSocket share.
package verdict

// KeptBytes is how much of any one text a Verdict keeps.
const KeptBytes = 64 << 10

// A Verdict is the whole outcome of running or judging one program.
type Verdict struct {
	Status   Status  `json:"status"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Passed   int     `json:"passed"`
	Total    int     `json:"total"`
	// TimeMS and MemoryKB are the largest among the cases.
	TimeMS        float64 `json:"time_ms"`
	MemoryKB      int64   `json:"memory_kb"`
	CompileOutput string  `json:"compile_output"`
	// Message never quotes a test, except to explain an SE.
	Message string  `json:"message"`
	Groups  []Group `json:"groups"`
	Cases   []Case  `json:"cases"`
	// Comparison is the result of comparing solutions, which Passed and Total then count.
	Comparison *Comparison `json:"comparison,omitempty"`
	// Review is given for a program that AI review kept from running.
	Review *Review `json:"review,omitempty"`
	// Trace is given for a run in the mode "trace", which has one case.
	Trace *Trace `json:"trace,omitempty"`
}

// A Group is the outcome of a set of tests that are scored together.
type Group struct {
	Name     string  `json:"name"`
	Parent   string  `json:"parent,omitempty"`
	Status   Status  `json:"status"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Passed   int     `json:"passed"`
	Total    int     `json:"total"`
	TimeMS   float64 `json:"time_ms"`
	MemoryKB int64   `json:"memory_kb"`
}

// A Case is the outcome of one test, or of a free run.
type Case struct {
	Name     string  `json:"name"`
	Group    string  `json:"group,omitempty"`
	Status   Status  `json:"status"`
	Engine   Engine  `json:"engine,omitempty"` // empty when no program ran
	Score    float64 `json:"score,omitempty"`
	MaxScore float64 `json:"max_score,omitempty"`
	TimeMS   float64 `json:"time_ms"`
	MemoryKB int64   `json:"memory_kb"`
	ExitCode int     `json:"exit_code"`
	Stdout   string  `json:"stdout"`
	Stderr   string  `json:"stderr"`
	// Message says what went wrong, or is the checker's feedback.
	Message string `json:"message"`

	// Input and Expected are given for a test that did not pass.
	Input    string `json:"input,omitempty"`
	Expected string `json:"expected,omitempty"`
	// Truncated says that one of the texts was cut.
	Truncated bool `json:"truncated,omitempty"`
	// Images are the pictures that a free run left in its work folder.
	Images []Image `json:"images,omitempty"`
	// Drawing is what Python's turtle drew in a free run or a visible test.
	Drawing *Drawing `json:"drawing,omitempty"`
	// Timing is given for a case that was run to be measured.
	Timing *Timing `json:"timing,omitempty"`
	// Raw is given for a run of the Judge0 API.
	Raw *Raw `json:"raw,omitempty"`

	// Hidden marks a test that students may not see.
	Hidden bool `json:"hidden,omitempty"`
	// Feedback marks a Message that the problem shows to students even on a hidden test.
	Feedback bool `json:"feedback,omitempty"`
	// JudgeMessage is what the checker wrote for the problem's authors alone.
	JudgeMessage string `json:"judge_message,omitempty"`
}

// An Image is a picture that a program wrote. It is untrusted: show it only as an image, never as a page.
type Image struct {
	Name      string `json:"name"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

// Unjudged is the Verdict of a run that ended before any case.
func Unjudged(status Status, message string) Verdict {
	return Verdict{Status: status, Message: message, Groups: []Group{}, Cases: []Case{}}
}
