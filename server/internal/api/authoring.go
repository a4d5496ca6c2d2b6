package api

import "time"

// A NewProblem creates a draft, from Files in any format that Tryout reads, or else from the other fields.
type NewProblem struct {
	ID        string `json:"id"`
	Title     string `json:"title,omitempty"`
	Statement string `json:"statement,omitempty"`
	// Tests, if absent, begin as one empty visible test.
	Tests []NewTest     `json:"tests,omitempty"`
	Files []ProblemFile `json:"files,omitempty"`
}

// A NewTest is hidden unless it says otherwise. A name such as "large/1" puts it in a group; none takes the next number.
type NewTest struct {
	Test
	Visible bool `json:"visible,omitempty"`
}

// NewTests are added to a problem, each in place of any with the same name.
type NewTests struct {
	Tests []NewTest `json:"tests"`
}

// A ProblemFile is a file of a problem's folder, as text in Content or as base64 in Data.
type ProblemFile struct {
	Name    string `json:"name"`
	Content string `json:"content,omitempty"`
	Data    []byte `json:"data,omitempty"`
}

// An Edit changes a problem's files, all or none. It is refused as "edit_conflict" if
// someone else has changed one of those same files since Revision.
type Edit struct {
	Revision int           `json:"revision"`
	Write    []ProblemFile `json:"write,omitempty"`
	// Delete names files or folders, which go before anything is written.
	Delete []string `json:"delete,omitempty"`
}

// A ProblemChange alters the fields that are present.
type ProblemChange struct {
	State *ProblemState `json:"state,omitempty"`
	Rules *Rules        `json:"rules,omitempty"`
	// PreviousRules, if present, refuses the change as "edit_conflict" unless these are still the rules.
	PreviousRules *Rules `json:"previous_rules,omitempty"`
}

// A Workspace is a problem as its teachers see it.
type Workspace struct {
	ProblemSummary
	// Owner is absent for a problem from the server's checkout, whose files are ReadOnly here.
	Owner    *Person    `json:"owner,omitempty"`
	ReadOnly bool       `json:"read_only,omitempty"`
	Teachers []Person   `json:"teachers"`
	Files    []FileInfo `json:"files"`
	// Warnings tell of ignored files, of guesses, and of why the checkout's latest files were not taken.
	Warnings []string `json:"warnings"`
	// SystemErrors counts the submissions that stand at SE, and so wait for a fix and a rejudge.
	SystemErrors int `json:"system_errors"`
}

// FileInfo names a file of a problem's folder.
type FileInfo struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
}

// A Revision is one saved state of a problem's files.
type Revision struct {
	Number    int       `json:"number"`
	Author    string    `json:"author,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}

// Revisions lists a problem's, newest first.
type Revisions struct {
	Revisions []Revision `json:"revisions"`
}
