package judge0

import "github.com/tryout-judge/tryout/problems/verdict"

// A status is one of Judge0's, by its id.
type status int

const (
	inQueue status = iota + 1
	processing
	accepted
	wrongAnswer
	timeLimitExceeded
	compilationError
	segmentationFault
	fileTooLarge
	arithmeticError
	aborted
	nonZeroExit
	otherError
	internalError
	execFormatError
)

var descriptions = [...]string{
	inQueue: "In Queue", processing: "Processing", accepted: "Accepted", wrongAnswer: "Wrong Answer",
	timeLimitExceeded: "Time Limit Exceeded", compilationError: "Compilation Error",
	segmentationFault: "Runtime Error (SIGSEGV)", fileTooLarge: "Runtime Error (SIGXFSZ)", arithmeticError: "Runtime Error (SIGFPE)",
	aborted: "Runtime Error (SIGABRT)", nonZeroExit: "Runtime Error (NZEC)", otherError: "Runtime Error (Other)",
	internalError: "Internal Error", execFormatError: "Exec Format Error",
}

// Linux's numbers, which the runners report on every system.
const sigabrt, sigfpe, sigsegv = 6, 8, 11

func (s status) reply() Reply {
	return Reply{"id": s, "description": descriptions[s]}
}

// Statuses lists every status.
func Statuses() (list []Reply) {
	for s := inQueue; s <= execFormatError; s++ {
		list = append(list, s.reply())
	}
	return list
}

func statusOf(c verdict.Case) status {
	switch c.Status {
	case verdict.OK, verdict.Accepted:
		return accepted
	case verdict.WrongAnswer:
		return wrongAnswer
	case verdict.TimeLimitExceeded:
		return timeLimitExceeded
	case verdict.CompileError:
		return compilationError
	case verdict.OutputLimitExceeded:
		return fileTooLarge
	case verdict.RuntimeError:
		return crashStatus(c.Raw)
	case verdict.SystemError, verdict.Cancelled:
		return internalError
	}
	return otherError
}

func crashStatus(raw *verdict.Raw) status {
	if raw == nil {
		return otherError
	}
	switch raw.Signal {
	case 0:
		return nonZeroExit
	case sigabrt:
		return aborted
	case sigfpe:
		return arithmeticError
	case sigsegv:
		return segmentationFault
	}
	return otherError
}
