package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge/harness"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

// A Refusal says why a job cannot be run at all. It is fit to show to whoever sent the job.
type Refusal struct {
	Code    string
	Message string
}

// The codes of refusals.
const (
	UnknownLanguage     = "unknown_language"
	LanguageUnavailable = "language_unavailable"
	LanguageNotAllowed  = "language_not_allowed"
	InvalidFiles        = "invalid_files"
	SourceTooLarge      = "source_too_large"
	InvalidLimits       = "invalid_limits"
	InvalidCommand      = "invalid_command"
	NoTests             = "no_tests"
)

func (r *Refusal) Error() string {
	return r.Message
}

func refuse(code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Check returns a *Refusal for a job that Run would not take. It runs nothing, so it is quick.
func (j *Judge) Check(job Job) error {
	if err := j.checkLimits(job.Limits); err != nil {
		return err
	}
	if err := j.checkTrace(job); err != nil {
		return err
	}
	if p := job.Problem; p != nil {
		if job.VisibleOnly && !slices.ContainsFunc(p.Tests, func(t problems.Test) bool { return t.Visible }) {
			return refuse(NoTests, "this problem has no visible tests: submit to have it judged")
		}
		if p.Kind == problems.SubmitAnswer {
			return j.checkAnswer(job.Answer, p)
		}
	}
	l, err := j.builder.Catalog().Find(job.Language)
	if err != nil {
		return refuse(UnknownLanguage, "%v", err)
	}
	if err := j.checkFiles(l, job.Files, job.Entry); err != nil {
		return err
	}
	if err := j.checkCommand(l, job.Command); err != nil {
		return err
	}
	if job.Problem != nil {
		if err := j.checkAllowed(l, job.Problem); err != nil {
			return err
		}
	}
	if err := j.builder.Available(l); err != nil {
		return refuse(LanguageUnavailable, "%v", err)
	}
	return nil
}

func (j *Judge) checkLimits(wish problems.Limits) error {
	floor, ceiling := j.settings.Floor, j.settings.Ceiling
	if wish.Time != 0 && (wish.Time < floor.Time || wish.Time > ceiling.Time) {
		return refuse(InvalidLimits, "the time limit must be from %d to %d ms", floor.Time.Milliseconds(), ceiling.Time.Milliseconds())
	}
	if wish.Memory != 0 && (wish.Memory < floor.Memory || wish.Memory > ceiling.Memory) {
		return refuse(InvalidLimits, "the memory limit must be from %d to %d MiB", floor.Memory>>20, ceiling.Memory>>20)
	}
	return nil
}

// checkAnswer allows as much as a program might print.
func (j *Judge) checkAnswer(answer *sandbox.Blob, p *problems.Problem) error {
	if answer == nil {
		return refuse(InvalidFiles, "this problem takes an answer, not a program")
	}
	limit := j.settings.Test.Output
	for _, test := range p.Tests {
		limit = max(limit, j.settings.testLimits(test, p.Limits).Output)
	}
	if answer.Size() > limit {
		return refuse(SourceTooLarge, "the answer is %d bytes, and the limit is %d", answer.Size(), limit)
	}
	return nil
}

func (j *Judge) checkFiles(l language.Language, files []sandbox.File, entry string) error {
	if len(files) > j.settings.SourceFiles {
		return refuse(SourceTooLarge, "the program has %d files, and the limit is %d", len(files), j.settings.SourceFiles)
	}
	files = l.Named(files)
	if err := sandbox.CheckFiles(files); err != nil {
		return refuse(InvalidFiles, "%v", err)
	}
	for _, file := range files {
		if size := file.Content.Size(); size > j.settings.SourceSize {
			return refuse(SourceTooLarge, "%s is %d bytes, and the limit is %d KiB a file", file.Name, size, j.settings.SourceSize>>10)
		}
		// Either would let a program stand in for the harness that tests it.
		if name := strings.ToLower(file.Name); strings.HasPrefix(name, harness.Folder) || strings.HasSuffix(name, language.BytecodeExtension) {
			return refuse(InvalidFiles, "the file name %q is reserved: choose another", file.Name)
		}
	}
	if _, err := l.Entry(files); err != nil {
		return refuse(InvalidFiles, "%v", err)
	}
	if entry != "" && indexOf(files, entry) < 0 {
		return refuse(InvalidFiles, "the entry %q is not among the program's files", entry)
	}
	return nil
}

func (j *Judge) checkAllowed(l language.Language, p *problems.Problem) error {
	named := func(name string) bool {
		allowed, err := j.builder.Catalog().Find(name)
		return err == nil && allowed.ID == l.ID
	}
	if len(p.Languages) > 0 && !slices.ContainsFunc(p.Languages, named) {
		return refuse(LanguageNotAllowed, "this problem does not take %s: use %s", l.Name, strings.Join(p.Languages, ", "))
	}
	for _, test := range p.Tests {
		if !harness.Supports(l.ID, test.Style) {
			return refuse(LanguageNotAllowed, "this problem has %s tests, which cannot run a %s program", test.Style, l.Name)
		}
	}
	return nil
}
