package api

import (
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A Tentative asks about a problem as it would be after an edit that has not been saved.
type Tentative struct {
	Draft Edit `json:"draft"`
}

// An Outline is what a problem's files amount to.
type Outline struct {
	// Fault says why the files are not a valid problem. Of the rest, only ScriptFaults is then filled in.
	Fault        string        `json:"fault,omitempty"`
	ScriptFaults []ScriptFault `json:"script_faults"`
	Warnings     []string      `json:"warnings"`

	Tests     []OutlinedTest     `json:"tests"`
	Groups    []string           `json:"groups"`
	Solutions []OutlinedSolution `json:"solutions"`
	// Submissions counts those that a change could affect.
	Submissions int `json:"submissions"`
}

// A ScriptFault is an error in the scoring script of a Group, or of the whole problem.
type ScriptFault struct {
	Group   string `json:"group"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// An OutlinedTest names its files, unless it is written in the manifest or is a method of a suite.
type OutlinedTest struct {
	Name       string `json:"name"`
	Group      string `json:"group"`
	Visible    bool   `json:"visible"`
	InputFile  string `json:"input_file,omitempty"`
	OutputFile string `json:"output_file,omitempty"`
	// Input is the start of the input, to know the test by.
	Input  string   `json:"input"`
	Points *float64 `json:"points,omitempty"`
}

// An OutlinedSolution is a program with the Label that says what verdict it should get.
type OutlinedSolution struct {
	Path  string `json:"path"`
	Label string `json:"label"`
}

// A PreviewRequest is a statement being written.
type PreviewRequest struct {
	Markdown string `json:"markdown"`
}

// A Preview is a statement as students would get it.
type Preview struct {
	HTML string `json:"html"`
}

// A CheckRequest asks how a draft judges some outputs, besides those that it finds itself.
type CheckRequest struct {
	Tentative
	Pasted []PastedOutput `json:"pasted,omitempty"`
}

// A PastedOutput is an answer to a Test that an author made up.
type PastedOutput struct {
	Test   string `json:"test"`
	Output string `json:"output"`
}

// Checks holds a draft's judgements, by where each output came from.
type Checks struct {
	// Pasted is in the order of the request.
	Pasted []Check `json:"pasted"`
	// References are the expected outputs of the first tests.
	References []Check `json:"references"`
	// Nonsense is empty and garbage output.
	Nonsense []Check `json:"nonsense"`
	Examples []Check `json:"examples"`
	// Past are distinct outputs of the latest submissions.
	Past []Check `json:"past"`
}

// A Check is the judgement of one output. Its texts are excerpts.
type Check struct {
	Test     string `json:"test"`
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Output   string `json:"output"`
	// Truncated says that Output is not whole.
	Truncated bool `json:"truncated,omitempty"`
	// File holds an example, and Author wrote a past output.
	File   string  `json:"file,omitempty"`
	Author *Person `json:"author,omitempty"`
	// Want is the status that the output should get or, for a past one, that it got.
	Want verdict.Status `json:"want,omitempty"`

	Status verdict.Status `json:"status"`
	// Credit is the share of the test that was earned, from 0 to 1.
	Credit  float64 `json:"credit"`
	Message string  `json:"message"`
	Printed string  `json:"printed"`
	// Line is where a script checker failed.
	Line int `json:"line,omitempty"`
}

// A SolutionRequest names one of a draft's solutions by its path.
type SolutionRequest struct {
	Tentative
	Solution string `json:"solution"`
}

// Outputs are the files of expected output that differ from what a solution prints. Nothing has been saved.
type Outputs struct {
	Files []ProblemFile `json:"files"`
	// Failures are the tests that the solution did not run to the end.
	Failures []verdict.Case `json:"failures"`
	// More says that not all fitted in one answer: save these, and ask again.
	More bool `json:"more,omitempty"`
}

// A Trial is a solution held to its label.
type Trial struct {
	// Result is absent for a solution that cannot run here.
	Result *verdict.Verdict `json:"result,omitempty"`
	// Fault says how the label was not met, or why the solution did not run.
	Fault string `json:"fault,omitempty"`
}

// Findings lists what is wrong with a problem's checker.
type Findings struct {
	Findings []Finding `json:"findings"`
}

// A Finding that is not Fatal is only suspect.
type Finding struct {
	Message string `json:"message"`
	Fatal   bool   `json:"fatal"`
}

// An ImpactRequest asks what a draft would make of the next few submissions, newest first.
type ImpactRequest struct {
	Tentative
	After string `json:"after,omitempty"`
}

// An Impact lists the submissions, among those Judged, whose status or score would change.
type Impact struct {
	Judged  int             `json:"judged"`
	Changes []VerdictChange `json:"changes"`
	// Next, given as after, goes on. It is absent at the end.
	Next string `json:"next,omitempty"`
}

// A VerdictChange is a Submission with the result that it would get.
type VerdictChange struct {
	Submission SubmissionSummary `json:"submission"`
	Status     verdict.Status    `json:"status"`
	Score      float64           `json:"score"`
	MaxScore   float64           `json:"max_score"`
}

// A Gradebook is the student-by-test table of one problem.
type Gradebook struct {
	Tests []string       `json:"tests"`
	Rows  []GradebookRow `json:"rows"`
	// Pending counts the submissions that wait for a verdict or a new one.
	Pending int `json:"pending"`
}

// A GradebookRow is a student's best submission.
type GradebookRow struct {
	Standing
	User      Person    `json:"user"`
	CreatedAt time.Time `json:"created_at"`
	// Cases holds the statuses by test. It lacks tests that were added later.
	Cases map[string]verdict.Status `json:"cases"`
}

// Engines says how each engine did with a program just now.
type Engines struct {
	Engines []EngineState `json:"engines"`
}

// An EngineState has a Fault unless the engine works.
type EngineState struct {
	Engine verdict.Engine `json:"engine"`
	Fault  string         `json:"fault,omitempty"`
	// Language is that of the program, which took TookMS from the queue to its verdict.
	Language string  `json:"language,omitempty"`
	TookMS   float64 `json:"took_ms"`
}
