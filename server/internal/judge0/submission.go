package judge0

import (
	"cmp"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A submission is what was asked for and what came of it. All but its bulk is stored as JSON,
// so its fields keep their names.
type submission struct {
	Token string
	// Owner is an account's id, or the address of a guest.
	Owner                 string
	CreatedAt, FinishedAt time.Time

	Language                        LanguageName
	Interpreted                     bool
	Options, Arguments, CallbackURL string
	MergeStderr                     bool
	Limits                          limits

	Status                 status
	CompileOutput, Message string
	// Ran is nil unless the program was started.
	Ran *ran

	Source, Stdin, Expected, Archive, Stdout, Stderr []byte `json:"-"`
}

// bulkFields may each be megabytes. They have columns of the same names, so that a poll reads only those that it asks for.
var bulkFields = []string{"source_code", "stdout", "stderr", "stdin", "expected_output", "additional_files"}

// bulk is in the order of bulkFields.
func (s *submission) bulk() []*[]byte {
	return []*[]byte{&s.Source, &s.Stdout, &s.Stderr, &s.Stdin, &s.Expected, &s.Archive}
}

type ran struct {
	TimeMS, WallMS   float64
	MemoryKB         int64
	ExitCode, Signal int
}

// finished puts a Verdict in Judge0's terms.
func (s submission) finished(v verdict.Verdict) submission {
	s.FinishedAt, s.CompileOutput = time.Now(), v.CompileOutput
	c := verdict.Case{Status: v.Status, Message: v.Message}
	if len(v.Cases) > 0 && v.Status != verdict.Cancelled {
		c = v.Cases[0]
	}
	if c.Raw != nil {
		s.Ran = &ran{TimeMS: c.TimeMS, WallMS: c.Raw.WallMS, MemoryKB: c.MemoryKB, ExitCode: c.ExitCode, Signal: c.Raw.Signal}
		s.Stdout, s.Stderr = c.Raw.Stdout, c.Raw.Stderr
	}
	s.Status = statusOf(c)
	switch {
	case c.Status == verdict.CompileError && s.Interpreted:
		// Judge0 has no step that would find a syntax error before the interpreter does.
		s.Status, s.CompileOutput = nonZeroExit, ""
		s.Ran, s.Stderr = &ran{ExitCode: 1}, []byte(v.CompileOutput)
		if s.MergeStderr {
			s.Stdout, s.Stderr = s.Stderr, nil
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
