package check

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A returned is a harness's account of one call.
type returned struct {
	// Value is what the script returned if that was a plain value, and Score and Message are its fields if not.
	Value   any    `json:"value"`
	Score   any    `json:"score"`
	Message string `json:"message"`
	// Shown is the returned value as its language writes it.
	Shown string `json:"shown"`
	// Body marks a NoldOJ function body.
	Body bool `json:"body"`

	Threw string `json:"threw"`
	Line  int    `json:"line"`
}

func readReturn(content *sandbox.Blob) (Judgement, error) {
	var r returned
	text, err := content.ReadAll()
	if err != nil || json.Unmarshal(text, &r) != nil {
		return Judgement{}, &ScriptError{Problem: "it exited, and should have returned its judgement"}
	}
	if r.Threw != "" {
		return Judgement{}, &ScriptError{Line: r.Line, Problem: clip(r.Threw)}
	}
	if credit, ok := r.credit(); ok {
		return Judgement{Credit: credit, Message: clip(r.Message)}, nil
	}
	problem := fmt.Sprintf(`returned %s, which is not true, false, 1, 0, "AC", "WA" or {score: 0 to 1, message}`, r.Shown)
	if r.Body {
		return Judgement{JudgeMessage: "the checker " + problem}, nil
	}
	return Judgement{}, &ScriptError{Problem: "check " + problem}
}

func (r returned) credit() (credit float64, ok bool) {
	if share, ok := r.Score.(float64); ok {
		return share, share >= 0 && share <= 1
	}
	switch {
	case r.Value == true, r.Value == 1.0, r.Value == "AC", r.Score == true:
		return 1, true
	case r.Value == false, r.Value == 0.0, r.Value == "WA", r.Score == false:
		return 0, true
	}
	return 0, false
}

func clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), verdict.KeptBytes)], "")
}
