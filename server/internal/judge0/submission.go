package judge0

import (
	"cmp"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A submission is what was asked for and what came of it. It is stored as JSON, so its fields keep their names.
type submission struct {
	Token string
	// Owner is an account's id, or the address of a guest.
	Owner                 string
	CreatedAt, FinishedAt time.Time

	Language                         LanguageName
	Interpreted                      bool
	Source, Stdin, Expected, Archive []byte
	Options, Arguments, CallbackURL  string
	MergeStderr                      bool
	Limits                           limits

	Status                 status
	CompileOutput, Message string
	// Ran is nil unless the program was started.
	Ran *ran
}

type ran struct {
	verdict.Raw
	TimeMS   float64
	MemoryKB int64
	ExitCode int
}

// finished puts a Verdict in Judge0's terms.
func (s submission) finished(v verdict.Verdict) submission {
	s.FinishedAt, s.CompileOutput = time.Now(), v.CompileOutput
	c := verdict.Case{Status: v.Status, Message: v.Message}
	if len(v.Cases) > 0 && v.Status != verdict.Cancelled {
		c = v.Cases[0]
	}
	if c.Raw != nil {
		s.Ran = &ran{*c.Raw, c.TimeMS, c.MemoryKB, c.ExitCode}
	}
	s.Status = statusOf(c)
	switch {
	case c.Status == verdict.CompileError && s.Interpreted:
		// Judge0 has no step that would find a syntax error before the interpreter does.
		s.Status, s.CompileOutput = nonZeroExit, ""
		s.Ran = &ran{Raw: verdict.Raw{Stderr: []byte(v.CompileOutput)}, ExitCode: 1}
		if s.MergeStderr {
			s.Ran.Stdout, s.Ran.Stderr = s.Ran.Stderr, nil
		}
	case c.Status == verdict.Cancelled:
		s.Message = "The run was cancelled, or the server stopped before it had finished."
	case c.Status == verdict.WrongAnswer:
		// The comparison's message quotes the expected output, and applications show messages to their users.
	case s.Status != accepted:
		s.Message = cmp.Or(c.Message, v.Message)
	}
	return s
}
