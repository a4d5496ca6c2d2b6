package insights

import (
	"regexp"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// Slow is the kind of mistake of a solution that a comparison finds slower than the best.
const Slow = "slow"

var kinds = map[verdict.Status]string{
	verdict.WrongAnswer:         "wrong-answer",
	verdict.Partial:             "wrong-answer",
	verdict.TimeLimitExceeded:   "timeout",
	verdict.MemoryLimitExceeded: "memory-limit",
	verdict.OutputLimitExceeded: "output-limit",
	verdict.RuntimeError:        "runtime-error",
	verdict.CompileError:        "compile-error",
	verdict.SandboxViolation:    "sandbox-violation",
}

// exception finds the class in the line that a Python, JavaScript or Java traceback names it on.
var exception = regexp.MustCompile(`(?m)^(?:Uncaught |Exception in thread "[^"]*" )?(?:\w+\.)*(\w{0,60}(?:Error|Exception)|StopIteration)(?::|$)`)

// Kind names the mistake that a case shows, such as "runtime-error:KeyError". It is empty if there is none.
func Kind(c verdict.Case) string {
	kind := kinds[c.Status]
	if c.Status == verdict.WrongAnswer && !c.Truncated && c.Expected != "" && strings.EqualFold(squeeze(c.Stdout), squeeze(c.Expected)) {
		return "output-format"
	}
	if c.Status == verdict.RuntimeError {
		if all := exception.FindAllStringSubmatch(c.Stderr, -1); all != nil {
			return kind + ":" + all[len(all)-1][1]
		}
	}
	return kind
}

func squeeze(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}
