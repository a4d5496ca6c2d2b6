package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// What a checker or an interactor may use. Its authors are trusted more than students, but it is still confined.
const (
	programTime      = time.Second // unless the problem says otherwise
	programMemory    = 2 << 30
	programOutput    = 1 << 30
	programDisk      = 256 << 20
	programProcesses = 64
	wallRatio        = 10 // a checker never waits, so only a very busy machine gets this far
)

// The names under which a program finds an Attempt in its work folder.
const (
	inputFile  = "test.input"
	outputFile = "test.output"
	answerFile = "test.answer"
)

// limitsFor turns a limit in native time into the limits of a run.
func limitsFor(l language.Language, engine verdict.Engine, limit time.Duration) sandbox.Limits {
	wall := max(limit, time.Second) * wallRatio
	if engine == verdict.Wasm {
		limit = time.Duration(float64(limit) * max(1, l.GuestFactor))
		wall += limit
	}
	return sandbox.Limits{
		CPU: limit, Wall: wall, Memory: programMemory, Output: programOutput, Disk: programDisk, Processes: programProcesses,
	}
}

// stopFailure explains a run that did not exit by itself.
func stopFailure(ctx context.Context, role string, result sandbox.Result) error {
	switch result.Stop {
	case sandbox.Exited:
		return nil
	case sandbox.Cancelled:
		return cmp.Or(ctx.Err(), context.Canceled)
	case sandbox.CPULimit, sandbox.WallLimit:
		return fmt.Errorf("the %s passed its time limit", role)
	default:
		return fmt.Errorf("the %s was stopped: %s", role, cmp.Or(result.Detail, string(result.Stop)))
	}
}

// collected returns the start of a file that a run left, if it left one.
func collected(result sandbox.Result, name string) (text string, ok bool) {
	content := collectedBlob(result, name)
	head, err := content.Head(verdict.KeptBytes)
	return string(bytes.TrimSpace(bytes.ToValidUTF8(head, []byte("\uFFFD")))), content != nil && err == nil
}

func collectedBlob(result sandbox.Result, name string) *sandbox.Blob {
	for _, file := range result.Files {
		if file.Name == name {
			return cmp.Or(file.Content, sandbox.Text(""))
		}
	}
	return nil
}

// overwhelmed reports that a checker ran out of time or memory on an output out of all proportion to its test.
// That is the student's doing, and must not become an SE, which would spare the student a grade and alarm the author.
func overwhelmed(result sandbox.Result, attempt Attempt) bool {
	const large, proportion = 1 << 20, 16
	exhausted := slices.Contains(
		[]sandbox.Stop{sandbox.CPULimit, sandbox.WallLimit, sandbox.MemoryLimit, sandbox.OutputLimit}, result.Stop)
	size, expected := attempt.Output.Size(), attempt.Expected.Size()
	return exhausted && expected > 0 && size > large && size > proportion*(attempt.Input.Size()+expected)
}

func tooLong(attempt Attempt, cause error) Judgement {
	return Judgement{
		Message:      fmt.Sprintf("the output is far too long: %d bytes", attempt.Output.Size()),
		JudgeMessage: cause.Error(),
	}
}
