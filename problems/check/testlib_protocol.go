package check

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

const reportFile = "test.report"

var reportPattern = regexp.MustCompile(`<result outcome = "([a-z-]+)"(?: pctype = "(\d+)")?[^>]*>([^<]*)`)

// testlibProtocol is "checker input output answer".
type testlibProtocol struct {
	// reports holds for a program built on testlib.h, which can write its result to a file of its own.
	// There it is safe from debug prints, and from whatever of a student's output they repeat.
	reports        bool
	relativePoints bool
}

func (t testlibProtocol) checking(attempt Attempt) sandbox.Spec {
	spec := t.call(attempt)
	spec.Files = append(spec.Files, sandbox.File{Name: outputFile, Content: attempt.Output})
	return spec
}

func (t testlibProtocol) interacting(attempt Attempt) sandbox.Spec {
	spec := t.call(attempt)
	spec.Collect = append(spec.Collect, outputFile)
	return spec
}

func (t testlibProtocol) call(attempt Attempt) sandbox.Spec {
	spec := sandbox.Spec{
		Args:  []string{inputFile, outputFile, answerFile},
		Files: []sandbox.File{{Name: inputFile, Content: attempt.Input}, {Name: answerFile, Content: attempt.Expected}},
	}
	if t.reports {
		spec.Args, spec.Collect = append(spec.Args, reportFile, "-appes"), []string{reportFile}
	}
	return spec
}

// A testlibReport is a result as testlib's report file words it.
type testlibReport struct {
	outcome string
	percent int
	message string
}

func (t testlibProtocol) read(result sandbox.Result, printed string) (Judgement, error) {
	report, ok := readReport(result)
	if ok {
		printed = strings.ReplaceAll(printed, "See file to check exit message\n", "")
	} else {
		report = inferReport(result.ExitCode, printed)
	}
	judgement := Judgement{Message: strings.TrimSpace(report.message), JudgeMessage: joinLines(printed)}
	switch report.outcome {
	case "accepted":
		judgement.Credit = 1
	case "wrong-answer", "presentation-error", "unexpected-eof":
	case "partially-correct":
		judgement.Credit = min(1, max(0, float64(report.percent)/100))
	case "points":
		return t.award(judgement)
	case "fail":
		return judgement, fmt.Errorf("failed: %s", judgement.Message)
	default:
		return judgement, fmt.Errorf("exited with %d without a result in testlib's protocol", result.ExitCode)
	}
	return judgement, nil
}

// award takes the points from the start of the message.
func (t testlibProtocol) award(judgement Judgement) (Judgement, error) {
	points, message, ok := cutDecimal([]byte(judgement.Message))
	if !ok || points < 0 {
		return judgement, fmt.Errorf("gave points, but its message %s does not start with them", quote(nil, []byte(judgement.Message)))
	}
	judgement.Message = strings.TrimSpace(string(message))
	switch {
	case !t.relativePoints:
		judgement.Points = &points
	case points > 1:
		judgement.Credit = min(1, points/100)
	default:
		judgement.Credit = points
	}
	return judgement, nil
}

// readReport cannot use an XML parser: a report may be cut short, and quotes the output with whatever bytes it has.
func readReport(result sandbox.Result) (report testlibReport, ok bool) {
	text, _ := collected(result, reportFile)
	match := reportPattern.FindStringSubmatch(text)
	if match == nil {
		return report, false
	}
	percent, _ := strconv.Atoi(match[2])
	return testlibReport{outcome: match[1], percent: percent, message: html.UnescapeString(match[3])}, true
}

// inferReport reads the exit code, and the start of stderr for the message.
func inferReport(code int, printed string) testlibReport {
	// A partial result exits with its percentage, or with 50 more, and so may have any other result's code.
	if rest, ok := strings.CutPrefix(printed, "partially correct ("); ok {
		number, message, _ := strings.Cut(rest, ")")
		if percent, err := strconv.Atoi(number); err == nil && (code == percent || code == percent+50) {
			return testlibReport{outcome: "partially-correct", percent: percent, message: message}
		}
	}
	known := map[int]struct{ outcome, prefix string }{
		0: {"accepted", "ok"},
		1: {"wrong-answer", "wrong answer"},
		2: {"presentation-error", "wrong output format"},
		3: {"fail", "FAIL"},
		7: {"points", "points"},
		8: {"unexpected-eof", "unexpected eof"},
	}[code]
	// An interpreter exits with 1 too, when the checker itself is broken.
	if strings.Contains("\n"+printed, "\nTraceback (most recent call last):\n") && !strings.HasPrefix(printed, known.prefix) ||
		strings.HasPrefix(printed, "Exception in thread ") {
		return testlibReport{outcome: "fail", message: printed}
	}
	return testlibReport{outcome: known.outcome, message: strings.TrimPrefix(printed, known.prefix)}
}
