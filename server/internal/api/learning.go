package api

import "github.com/tryout-judge/tryout/problems/verdict"

// A Card explains one mistake or term, in one language. In its texts, code stands between backticks.
type Card struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Summary says what happened, and Advice what to do about it.
	Summary string `json:"summary"`
	Advice  string `json:"advice,omitempty"`
	// Topic is a programming language's ID, "judge", "style" or, for an instructor's card, "course".
	Topic string `json:"topic"`
	// Wrong is a program with the mistake, and Right the same one mended.
	Wrong    string   `json:"wrong,omitempty"`
	Right    string   `json:"right,omitempty"`
	Examples []string `json:"examples,omitempty"`
	DocsURL  string   `json:"docs_url,omitempty"`
}

// Cards come best first.
type Cards struct {
	Cards []Card `json:"cards"`
}

// A Failure is the part of a Verdict to explain: a compiler's output, or one case.
type Failure struct {
	CompileOutput string        `json:"compile_output,omitempty"`
	Case          *verdict.Case `json:"case,omitempty"`
}

// A MissingCard is an error that no card explains.
type MissingCard struct {
	Concept string `json:"concept"`
	Count   int    `json:"count"`
	// FirstSeen is a date.
	FirstSeen string `json:"first_seen,omitempty"`
}

// MissingCards come most frequent first.
type MissingCards struct {
	Missing []MissingCard `json:"missing"`
}

// A LintFinding is a place where Python source breaks a rule of style.
type LintFinding struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Code   string `json:"code"`
	// Message is ruff's own. Title and Reason are those of the rule's card.
	Message string `json:"message"`
	Title   string `json:"title"`
	Reason  string `json:"reason"`
}

// LintFindings are in order of file and place.
type LintFindings struct {
	// Available is false on a server that does not lint.
	Available bool          `json:"available"`
	Findings  []LintFinding `json:"findings"`
}

// MistakeStatus is where a mistake stands.
type MistakeStatus string

// The statuses of a mistake.
const (
	MistakeWatch    MistakeStatus = "watch"
	MistakeActive   MistakeStatus = "active"
	MistakeFading   MistakeStatus = "fading"
	MistakeArchived MistakeStatus = "archived"
)

// MistakeCategory tells a failed test from a broken rule of style.
type MistakeCategory string

// The categories of a mistake.
const (
	CategoryFailure MistakeCategory = "failure"
	CategoryLint    MistakeCategory = "lint"
)

// A MistakeKind names a mistake.
type MistakeKind struct {
	// Key is such as "timeout", "runtime-error:KeyError" or "E501".
	Key      string          `json:"key"`
	Category MistakeCategory `json:"category"`
	// GlossaryID and Title are those of the Card that explains it.
	GlossaryID string `json:"glossary_id,omitempty"`
	Title      string `json:"title,omitempty"`
	// CauseID and CauseTitle are those of the Card for a narrower cause, if more than half of its runs had that.
	CauseID    string `json:"cause_id,omitempty"`
	CauseTitle string `json:"cause_title,omitempty"`
}

// A Mistake is one kind of mistake in a person's latest runs.
type Mistake struct {
	MistakeKind
	Status         MistakeStatus `json:"status"`
	Hits           int           `json:"hits"`
	RunsConsidered int           `json:"runs_considered"`
}

// TaskProgress is the way to one task's first green run.
type TaskProgress struct {
	Key   string `json:"task_key"`
	Title string `json:"title,omitempty"`
	// Attempts counts the runs up to and including the first green one, or all if there is none.
	Attempts         int      `json:"attempts"`
	Solved           bool     `json:"solved"`
	TotalRuns        int      `json:"total_runs"`
	SecondsToFirstAC *float64 `json:"seconds_to_first_ac"`
}

// Insights are what one person's history shows.
type Insights struct {
	TotalRuns   int            `json:"total_runs"`
	TotalTasks  int            `json:"total_tasks"`
	SolvedTasks int            `json:"solved_tasks"`
	Tasks       []TaskProgress `json:"tasks"`
	Cards       []Mistake      `json:"cards"`
	// Pending counts the submissions whose mistakes are not yet counted. Ask again until there are none.
	Pending int `json:"pending,omitempty"`
}

// ClassInsights are what the histories of many students show together.
type ClassInsights struct {
	TotalRuns int `json:"total_runs"`
	// Mistakes has first those that most students have made, and Tasks those on which most are stuck.
	Mistakes []ClassMistake    `json:"mistakes"`
	Tasks    []ClassTask       `json:"tasks"`
	Students []StudentProgress `json:"students"`
	// Pending is as in Insights.
	Pending int `json:"pending,omitempty"`
}

// A ClassMistake is one kind of mistake across a class.
type ClassMistake struct {
	MistakeKind
	// Students have made it at some time, in Runs runs. For Active of them it is active now.
	Students int `json:"students"`
	Runs     int `json:"runs"`
	Active   int `json:"active"`
}

// A ClassTask is one task across a class.
type ClassTask struct {
	Key    string `json:"task_key"`
	Title  string `json:"title,omitempty"`
	Tried  int    `json:"tried"`
	Solved int    `json:"solved"`
	// The medians are over those who solved it.
	MedianAttempts float64 `json:"median_attempts"`
	MedianSeconds  float64 `json:"median_seconds"`
}

// StudentProgress is one student's row in a ClassInsights.
type StudentProgress struct {
	User        Person `json:"user"`
	TotalRuns   int    `json:"total_runs"`
	TotalTasks  int    `json:"total_tasks"`
	SolvedTasks int    `json:"solved_tasks"`
	// Active lists the keys of their active mistakes.
	Active []string `json:"active"`
}
