package api

import "time"

// AI says what the server asks a language model to do, and where that model is.
type AI struct {
	Hints  bool `json:"hints"`
	Review bool `json:"review"`
	// Destination is the origin that code is sent to. It and Model are absent when both features are off.
	Destination string `json:"destination,omitempty"`
	Model       string `json:"model,omitempty"`
	// Local says that the destination is the server's own machine.
	Local bool `json:"local,omitempty"`
}

// A HintRequest asks for a hint on a run, or on one of the caller's own submissions, that failed.
type HintRequest struct {
	RunID string `json:"run_id"`
	// Consent is the destination that the person agreed to send their code to.
	Consent string `json:"consent"`
	// Locale is the hint's language: en, ru or zh.
	Locale string `json:"locale,omitempty"`
}

// A Hint is plain text that a model wrote. Never show it as markup.
type Hint struct {
	Text string `json:"text"`
}

// ReviewOutcome says where a review stands.
type ReviewOutcome string

// Only a submission is held. What an admin has released runs, whatever the model thought of it.
const (
	ReviewHeld     ReviewOutcome = "held"
	ReviewPassed   ReviewOutcome = "passed"
	ReviewRejected ReviewOutcome = "rejected"
	ReviewReleased ReviewOutcome = "released"
)

// A ReviewEntry is one row of the log of AI review.
type ReviewEntry struct {
	ID        int64     `json:"id"`
	CreatedAt time.Time `json:"created_at"`
	// User has no username for a guest.
	User    Person `json:"user"`
	Address string `json:"address"`
	// Submission and Problem are absent for a run.
	Submission string        `json:"submission,omitempty"`
	Problem    string        `json:"problem,omitempty"`
	Outcome    ReviewOutcome `json:"outcome"`
	// Reason is the model's or, while the review is held, why the last try failed.
	Reason string `json:"reason"`
	Threat string `json:"threat,omitempty"`
	// Injections are the kinds of prompt injection that the source holds.
	Injections []string `json:"injections"`
	// Banned says that this review banned its author, and BanInForce that they still are.
	Banned     bool `json:"banned,omitempty"`
	BanInForce bool `json:"ban_in_force,omitempty"`
	// ReleasedBy and UnbannedBy are admins' usernames.
	ReleasedBy string `json:"released_by,omitempty"`
	UnbannedBy string `json:"unbanned_by,omitempty"`
}

// Reviews is a page of the log, newest first.
type Reviews struct {
	Reviews []ReviewEntry `json:"reviews"`
	// Next, given as ?after=, fetches the following page. It is absent on the last.
	Next string `json:"next,omitempty"`
}

// A ReviewedText is the source as it was put to the model. That of a program which passed is not kept.
type ReviewedText struct {
	Text string `json:"text"`
}
