package api

import (
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A SubmissionRequest hands in a solution, to be judged on all of a problem's tests.
type SubmissionRequest struct {
	Problem string `json:"problem"`
	Source
}

// A Submission is a stored run. Its RunID is also what a watch message takes.
type Submission struct {
	Run
	Problem   string    `json:"problem"`
	Language  string    `json:"language"`
	User      Person    `json:"user"`
	CreatedAt time.Time `json:"created_at"`
	// Revision is that of the problem which gave the result.
	Revision int `json:"revision"`
	// Rejudging says that a new verdict is on its way. Until then the result stands.
	Rejudging bool `json:"rejudging,omitempty"`
	// GuestToken is given once, to a caller who submitted with no token at all.
	GuestToken string `json:"guest_token,omitempty"`
}

// A SubmissionSummary is a row of a submission list.
type SubmissionSummary struct {
	RunID     string    `json:"run_id"`
	Problem   string    `json:"problem"`
	Language  string    `json:"language"`
	User      Person    `json:"user"`
	CreatedAt time.Time `json:"created_at"`
	Revision  int       `json:"revision"`
	Rejudging bool      `json:"rejudging,omitempty"`
	// Review is "held" or "rejected" while AI review keeps it from running.
	Review ReviewOutcome `json:"review,omitempty"`
	// Verdict is absent until the submission has been judged.
	Verdict  verdict.Status `json:"verdict,omitempty"`
	Score    float64        `json:"score"`
	MaxScore float64        `json:"max_score"`
	Passed   int            `json:"passed"`
	Total    int            `json:"total"`
	TimeMS   float64        `json:"time_ms"`
	MemoryKB int64          `json:"memory_kb"`
}

// Submissions is a page of submissions, newest first.
type Submissions struct {
	Submissions []SubmissionSummary `json:"submissions"`
	// Next, given as ?after=, fetches the following page. It is absent on the last.
	Next string `json:"next,omitempty"`
}

// A Judgement is one of the verdicts that a submission has had.
type Judgement struct {
	Revision int             `json:"revision"`
	JudgedAt time.Time       `json:"judged_at"`
	Result   verdict.Verdict `json:"result"`
}

// Judgements is a submission's history, oldest first.
type Judgements struct {
	Judgements []Judgement `json:"judgements"`
}

// Rejudge says how many submissions will be judged again.
type Rejudge struct {
	Queued int64 `json:"queued"`
}

// Results is the student-by-problem table.
type Results struct {
	Problems []string    `json:"problems"`
	Rows     []ResultRow `json:"rows"`
}

// A ResultRow holds one student's standings by problem ID.
type ResultRow struct {
	User      Person              `json:"user"`
	Standings map[string]Standing `json:"standings"`
}
