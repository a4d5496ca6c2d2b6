package api

import (
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// ProblemState says who can find a problem.
type ProblemState string

// Only its teachers and admins see a draft or an archived problem.
const (
	ProblemDraft     ProblemState = "draft"
	ProblemPublished ProblemState = "published"
	ProblemArchived  ProblemState = "archived"
)

// Rules say who may submit to a problem, and when.
type Rules struct {
	RequireSignIn bool `json:"require_sign_in,omitempty"`
	// Languages narrows the languages that the problem's files allow. Empty allows them all.
	Languages []string `json:"languages,omitempty"`
	// MaxAttempts, if not zero, also requires sign-in.
	MaxAttempts int        `json:"max_attempts,omitempty"`
	OpensAt     *time.Time `json:"opens_at,omitempty"`
	DueAt       *time.Time `json:"due_at,omitempty"`
}

// A ProblemSummary is a row of the problem list.
type ProblemSummary struct {
	ID       string       `json:"id"`
	Title    string       `json:"title"`
	State    ProblemState `json:"state"`
	Revision int          `json:"revision"`
	Rules    Rules        `json:"rules"`
	// Editable says that the caller is one of the problem's teachers, or an admin.
	Editable bool `json:"editable,omitempty"`
	// Standing is absent until the caller has submitted.
	Standing *Standing `json:"standing,omitempty"`
}

// Standing is one person's best result on one problem.
type Standing struct {
	Attempts int            `json:"attempts"`
	Status   verdict.Status `json:"status"`
	Score    float64        `json:"score"`
	MaxScore float64        `json:"max_score"`
	// RunID is that of the best submission.
	RunID string `json:"run_id"`
}

// Problems is the problem list.
type Problems struct {
	Problems []ProblemSummary `json:"problems"`
}

// A Problem is all that a student may know of one.
type Problem struct {
	ProblemSummary
	// Kind is "batch", "interactive" or "submit_answer".
	Kind string `json:"kind"`
	// Statement is sanitised HTML. Formulas are TeX text in spans of the class "math", or "math display".
	Statement string `json:"statement"`
	// Locale is the statement's human language, chosen by ?locale= from Locales. It is empty if not named.
	Locale  string   `json:"locale"`
	Locales []string `json:"locales"`
	// Languages lists the allowed language IDs. Empty allows all.
	Languages []string `json:"languages"`
	// Starters holds the code to begin with, by language ID.
	Starters   map[string]string `json:"starters"`
	Limits     Limits            `json:"limits"`
	InputFile  string            `json:"input_file,omitempty"`
	OutputFile string            `json:"output_file,omitempty"`
	// Tests are the visible ones, of TotalTests.
	Tests       []VisibleTest `json:"tests"`
	TotalTests  int           `json:"total_tests"`
	Attachments []Attachment  `json:"attachments"`
}

// A VisibleTest is a test that students may read.
type VisibleTest struct {
	Test
	Truncated bool `json:"truncated,omitempty"`
}

// An Attachment is a public file of a problem. Its URL needs no token.
type Attachment struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}
