package api

import "github.com/tryout-judge/tryout/problems/verdict"

// ClientType is the kind of a ClientMessage.
type ClientType string

// What a client may send.
const (
	ClientAuth   ClientType = "auth"
	ClientRun    ClientType = "run"
	ClientStdin  ClientType = "stdin"
	ClientEOF    ClientType = "eof"
	ClientCancel ClientType = "cancel"
	ClientWatch  ClientType = "watch"
)

// A ClientMessage goes from the client to the server.
// Those of the types stdin, eof and cancel name their run by ID or Ref; with neither they mean the latest.
type ClientMessage struct {
	Type ClientType `json:"type"`
	// Ref is the client's own name for a run or a watch. Every reply about it carries the same.
	Ref string `json:"ref,omitempty"`
	// ID is that of a run or a submission.
	ID string `json:"id,omitempty"`
	// RunRequest holds the fields of a run message.
	RunRequest
	// Data is the text of a stdin message.
	Data string `json:"data,omitempty"`
	// After, in a watch message, is the last Seq that the client has. A submission is always replayed whole.
	After int `json:"after,omitempty"`
	// Token, in an auth message, is a guest token, an access token or an API key. Only a failure is answered.
	Token string `json:"token,omitempty"`
}

// ServerType is the kind of a ServerMessage.
type ServerType string

// What the server sends. A verdict is the last message about a run; so is an error that answers run or watch.
const (
	ServerStatus  ServerType = "status"
	ServerOutput  ServerType = "output"
	ServerCase    ServerType = "case"
	ServerVerdict ServerType = "verdict"
	ServerError   ServerType = "error"
)

// Phase is what a status message reports.
type Phase string

// The phases of a run, in order. With AI review, pending comes again after pending_review.
const (
	PhasePending       Phase = "pending"
	PhasePendingReview Phase = "pending_review"
	PhaseCompiling     Phase = "compiling"
	PhaseRunning       Phase = "running"
)

// A ServerMessage goes from the server to the client.
type ServerMessage struct {
	Type ServerType `json:"type"`
	ID   string     `json:"id,omitempty"`
	Ref  string     `json:"ref,omitempty"`
	// Seq numbers the messages of one run from 1.
	Seq int `json:"seq,omitempty"`

	Status Phase `json:"status,omitempty"`
	// Position is a pending run's place in the queue, from 1. It is absent until the run has had to wait.
	Position int `json:"position,omitempty"`
	// NoWorker says that no connected worker can run the job, which waits. The next status message replaces this.
	NoWorker bool `json:"no_worker,omitempty"`
	// Delayed, with pending_review, says that the reviewer has failed and a submission is held. Its author may submit another.
	Delayed bool `json:"delayed,omitempty"`
	// Total is the number of cases of a running run.
	Total int `json:"total,omitempty"`
	// Done is given for a comparison, which sends no cases. It and Total then count steps.
	Done int `json:"done,omitempty"`

	// Stream is "stdout" or "stderr".
	Stream string `json:"stream,omitempty"`
	Data   string `json:"data,omitempty"`
	// Truncated, on an output message, says that the rest of the output is not streamed.
	Truncated bool `json:"truncated,omitempty"`

	// Case messages come in the order of the tests.
	Case   *verdict.Case    `json:"case,omitempty"`
	Result *verdict.Verdict `json:"result,omitempty"`
	Error  *Error           `json:"error,omitempty"`
}

// CloseRevoked is the WebSocket close code after a ban, a forced logout or a revoked key.
const CloseRevoked = 4401
