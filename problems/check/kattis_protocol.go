package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

const (
	kattisAccept = 42
	kattisReject = 43
	feedbackDir  = "feedback/"
)

// kattisProtocol is "validator input answer feedback/ flags... < output".
type kattisProtocol struct{}

func (k kattisProtocol) checking(attempt Attempt) sandbox.Spec {
	spec := k.interacting(attempt)
	spec.Stdin = attempt.Output
	return spec
}

func (kattisProtocol) interacting(attempt Attempt) sandbox.Spec {
	return sandbox.Spec{
		Args: append([]string{inputFile, answerFile, feedbackDir}, attempt.Flags...),
		Files: []sandbox.File{
			{Name: inputFile, Content: attempt.Input},
			{Name: answerFile, Content: attempt.Expected},
			{Name: feedbackDir + ".keep"}, // a work folder has only the folders that hold a file
		},
		Collect: []string{feedbackDir + "*.txt", feedbackDir + "nextpass.in"},
	}
}

func (kattisProtocol) read(result sandbox.Result, printed string) (Judgement, error) {
	var judgement Judgement
	judgement.Message, _ = collected(result, feedbackDir+"teammessage.txt")
	forJudges, _ := collected(result, feedbackDir+"judgemessage.txt")
	trouble, _ := collected(result, feedbackDir+"judgeerror.txt")
	judgement.JudgeMessage = joinLines(forJudges, trouble, printed)

	switch {
	case result.ExitCode == kattisReject:
		return judgement, nil
	case result.ExitCode != kattisAccept:
		return judgement, fmt.Errorf("exited with %d, but Kattis's protocol has %d to accept and %d to reject",
			result.ExitCode, kattisAccept, kattisReject)
	case collectedBlob(result, feedbackDir+"nextpass.in") != nil:
		return judgement, errors.New("asks for another pass, and multi-pass problems are not supported")
	}

	points, err := kattisNumber(result, "score.txt")
	multiplier, multiplierErr := kattisNumber(result, "score_multiplier.txt")
	judgement.Credit, judgement.Points = 1, points
	switch {
	case err != nil || multiplierErr != nil || multiplier == nil:
		return judgement, errors.Join(err, multiplierErr)
	case points != nil:
		return judgement, errors.New("wrote both score.txt and score_multiplier.txt")
	case *multiplier < 0 || *multiplier > 1:
		return judgement, fmt.Errorf("wrote %g to score_multiplier.txt, which is not between 0 and 1", *multiplier)
	case *multiplier == 0:
		judgement.Points = multiplier // accepted, for nothing
	default:
		judgement.Credit = *multiplier
	}
	return judgement, nil
}

// kattisNumber gives nil if the file was not written.
func kattisNumber(result sandbox.Result, name string) (*float64, error) {
	text, written := collected(result, feedbackDir+name)
	if !written {
		return nil, nil
	}
	value, ok := parseDecimal([]byte(text))
	if !ok {
		return nil, fmt.Errorf("wrote %s to %s, which is not a number", quote(nil, []byte(text)), name)
	}
	return &value, nil
}

func joinLines(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimRight(text, "\r\n"); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}
