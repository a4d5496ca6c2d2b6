package runs

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/check"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// maxName bounds the name of a test, a solution or a language.
const maxName = 200

// JobOf begins the job for what a student handed in.
func JobOf(source api.Source) (judge.Job, error) {
	job := judge.Job{Language: source.Language}
	switch code, files, answer := source.Code != "", len(source.Files) > 0, source.Answer != nil; {
	case code && !files && !answer:
		job.Files = []sandbox.File{{Content: sandbox.Text(source.Code)}}
	case files && !code && !answer:
		for _, file := range source.Files {
			job.Files = append(job.Files, sandbox.File{Name: file.Name, Content: sandbox.Text(file.Content)})
		}
	case answer && !code && !files:
		job.Answer = sandbox.Text(*source.Answer)
	case !code && !files:
		return job, api.Invalid("specify_code", "There is nothing to run: give code or files.")
	default:
		return job, api.Invalid("invalid_request", "Give only one of code, files and answer.")
	}
	return job, nil
}

// SizeOf counts the bytes of what a student handed in.
func SizeOf(source api.Source) int64 {
	size := len(source.Code)
	for _, file := range source.Files {
		size += len(file.Content)
	}
	if source.Answer != nil {
		size += len(*source.Answer)
	}
	return int64(size)
}

// jobFor also says whether the caller may see the whole verdict.
func (s *Service) jobFor(caller auth.Caller, request api.RunRequest) (job judge.Job, full bool, err error) {
	if job, err = JobOf(request.Source); err != nil {
		return job, false, err
	}
	if err := s.checkInput(request); err != nil {
		return job, false, err
	}
	if request.Mode == api.ModeTrace {
		job.Trace = &judge.Tracing{Test: request.Test}
	}
	if request.Problem != "" {
		entry, err := s.problems.Find(caller, request.Problem)
		if err != nil {
			return job, false, err
		}
		job.VisibleOnly = true
		job.Problem, err = s.problems.ForSolving(caller, entry, request.Language)
		return job, entry.TaughtBy(caller), err
	}
	if job.Limits, err = limitsOf(request.Limits); err != nil {
		return job, false, err
	}
	if len(request.Tests) > 0 {
		job.CPUBudget = s.limits.CPU
		job.Problem, err = s.ownProblem(request)
	} else if request.Stdin != nil {
		job.Stdin = sandbox.Text(*request.Stdin)
	}
	return job, true, err
}

func (s *Service) checkInput(r api.RunRequest) error {
	tests, judging := len(r.Tests) > 0, r.Compare != "" || r.Checker != nil
	stdin := r.Stdin != nil && *r.Stdin != ""
	switch {
	case !compares(r) && (r.Mode != "" && r.Mode != api.ModeTrace || r.Solutions != nil || r.Params != nil):
		return api.Invalid("invalid_request", "mode is trace, bench or microbench, and solutions and params need one of the last two.")
	case r.Test != "" && (r.Mode != api.ModeTrace || !tests && r.Problem == ""):
		return api.Invalid("invalid_request", "test needs the mode trace, and tests or a problem.")
	case r.Problem != "" && (tests || judging || stdin || r.Limits != nil):
		return api.Invalid("invalid_request", "A problem brings its own tests, comparison and limits: give none with it.")
	case r.Problem == "" && r.Answer != nil:
		return api.Invalid("invalid_request", "An answer needs a problem.")
	case tests && stdin:
		return api.Invalid("invalid_request", "Give stdin or tests, not both.")
	case judging && !tests:
		return api.Invalid("invalid_request", "compare and checker need tests.")
	case len(r.Tests) > s.limits.Tests:
		return api.TooLarge("too_many_tests", "The request has %d tests, and the limit is %d.", len(r.Tests), s.limits.Tests)
	case inputSize(r) > s.limits.Bytes:
		return api.TooLarge("input_too_large", "The input is %d bytes, and the limit is %d.", inputSize(r), s.limits.Bytes)
	}
	return nil
}

func inputSize(request api.RunRequest) int64 {
	size := 0
	if request.Stdin != nil {
		size += len(*request.Stdin)
	}
	if request.Checker != nil {
		size += len(request.Checker.Code)
	}
	for _, test := range request.Tests {
		size += len(test.Input) + len(test.Expected)
	}
	return int64(size)
}

// limitsOf refuses zero, which to the judge would mean the default. The judge checks the range.
func limitsOf(wish *api.Limits) (limits problems.Limits, err error) {
	scale := func(value *int64, unit int64) int64 {
		if value == nil {
			return 0
		}
		if *value <= 0 {
			err = api.Invalid(judge.InvalidLimits, "time_ms and memory_mb must be above zero. Leave one out for its default.")
		}
		return min(*value, math.MaxInt32) * unit
	}
	if wish != nil {
		limits.Time = time.Duration(scale(wish.TimeMS, int64(time.Millisecond)))
		limits.Memory = scale(wish.MemoryMB, 1<<20)
	}
	return limits, err
}

// ownProblem makes a problem of the caller's own tests.
func (s *Service) ownProblem(request api.RunRequest) (*problems.Problem, error) {
	p := &problems.Problem{Compare: problems.Compare{Mode: request.Compare}, Tests: make([]problems.Test, len(request.Tests))}
	names := make(map[string]bool, len(request.Tests))
	for i, test := range request.Tests {
		name := cmp.Or(test.Name, strconv.Itoa(i+1))
		if names[name] || len(name) > maxName {
			return nil, api.Invalid("invalid_request", "Test %d needs a name of its own, of at most %d bytes.", i+1, maxName)
		}
		names[name] = true
		p.Tests[i] = problems.Test{Name: name, Input: sandbox.Text(test.Input), Expected: sandbox.Text(test.Expected), Visible: true}
	}
	if request.Checker != nil {
		program := judge.Job{Language: request.Checker.Language, Files: []sandbox.File{{Content: sandbox.Text(request.Checker.Code)}}}
		l, err := s.problems.Languages().Find(program.Language)
		if err != nil || l.ID != language.Python && l.ID != language.JavaScript {
			return nil, api.Invalid("invalid_checker", "A checker's language is python or javascript.")
		}
		if err := s.pool.Check(program); err != nil {
			return nil, err
		}
		p.Checker = &problems.Program{Language: l.ID, Files: l.Named(program.Files)}
	}
	if err := check.Validate(p); err != nil {
		return nil, api.Invalid("invalid_compare", "%v", err)
	}
	return p, nil
}
