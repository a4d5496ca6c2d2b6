package api

import "github.com/tryout-judge/tryout/problems/verdict"

// A File is one text file of a program.
type File struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// Source is what a student hands in: Code or Files in a Language, or an Answer.
type Source struct {
	Language string `json:"language,omitempty"`
	Code     string `json:"code,omitempty"`
	Files    []File `json:"files,omitempty"`
	// Answer is for a problem of the kind "submit_answer".
	Answer *string `json:"answer,omitempty"`
}

// RunMode says what a run does beyond running.
type RunMode string

// Two modes compare solutions: by whole runs, and by calls within one process. The third records a Python run step by step.
const (
	ModeBench      RunMode = "bench"
	ModeMicrobench RunMode = "microbench"
	ModeTrace      RunMode = "trace"
)

// A RunRequest asks for a free run, for the caller's own Tests, or for the visible tests of a Problem.
type RunRequest struct {
	Source
	// Stdin is the whole input of a free run. Without it, a run over WebSocket takes live input.
	Stdin *string `json:"stdin,omitempty"`
	Tests []Test  `json:"tests,omitempty"`
	// Compare names the comparison mode for Tests.
	Compare string   `json:"compare,omitempty"`
	Checker *Checker `json:"checker,omitempty"`
	Problem string   `json:"problem,omitempty"`
	Limits  *Limits  `json:"limits,omitempty"`

	Mode RunMode `json:"mode,omitempty"`
	// Test names the visible test to trace, among those of Problem or Tests. Without it, the first is traced.
	Test string `json:"test,omitempty"`
	// Solutions are compared with each other, and with the request's own program if it has one.
	Solutions []Contender  `json:"solutions,omitempty"`
	Params    *BenchParams `json:"params,omitempty"`
}

// A Test is an input with the output expected for it.
type Test struct {
	Name     string `json:"name,omitempty"`
	Input    string `json:"input"`
	Expected string `json:"expected"`
}

// A Checker is a script that decides whether an output is right.
type Checker struct {
	Language string `json:"language"`
	Code     string `json:"code"`
}

// Limits bound one test or free run. An absent field takes the default.
type Limits struct {
	TimeMS   *int64 `json:"time_ms,omitempty"`
	MemoryMB *int64 `json:"memory_mb,omitempty"`
}

// RunStatus says how far a run or a submission has come.
type RunStatus string

// A run that is done or cancelled has a result.
const (
	RunPendingReview RunStatus = "pending_review"
	RunQueued        RunStatus = "queued"
	RunRunning       RunStatus = "running"
	RunDone          RunStatus = "done"
	RunCancelled     RunStatus = "cancelled"
)

// A Run is the present state of a run.
type Run struct {
	RunID    string           `json:"run_id"`
	Status   RunStatus        `json:"status"`
	Progress Progress         `json:"progress"`
	Result   *verdict.Verdict `json:"result"`
	// NoWorker says that it waits because no connected worker can run it.
	NoWorker bool `json:"no_worker,omitempty"`
}

// Progress counts cases, or the steps of a comparison. Total is zero until the program has compiled.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}
