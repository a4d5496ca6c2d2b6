package judge

import (
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// describe adds to a case what is known of its test.
func describe(test problems.Test, c verdict.Case) verdict.Case {
	c.Name, c.Group, c.Hidden = test.Name, test.Group, !test.Visible
	if c.Status.Passed() || c.Status == verdict.Skipped || test.Style == problems.Unittest {
		return c
	}
	c.Input, c.Expected = excerpt(test.Input, &c), excerpt(test.Expected, &c)
	return c
}

func excerpt(content *sandbox.Blob, c *verdict.Case) string {
	// Data that cannot be read has already made the case SE.
	head, _ := content.Head(verdict.KeptBytes)
	c.Truncated = c.Truncated || content.Size() > verdict.KeptBytes
	return strings.ToValidUTF8(string(head), "\uFFFD")
}

// Once a Verdict's cases hold verdictTextBytes, later ones keep only shortTextBytes of each text.
const (
	verdictTextBytes = 2 << 20
	shortTextBytes   = 512
)

// A textBudget keeps the Verdict of thousands of tests small. Hidden cases are counted
// apart, or a program could signal what it read in them by how the visible ones are cut.
type textBudget struct {
	visible, hidden int
}

func (b *textBudget) fit(c verdict.Case) verdict.Case {
	used := &b.visible
	if c.Hidden {
		used = &b.hidden
	}
	full := *used > verdictTextBytes
	if *used += c.Drawing.Size(); full {
		c.Drawing = nil
	}
	for _, text := range []*string{&c.Stdout, &c.Stderr, &c.Input, &c.Expected, &c.Message, &c.JudgeMessage} {
		if full && len(*text) > shortTextBytes {
			*text, c.Truncated = strings.Clone(strings.ToValidUTF8((*text)[:shortTextBytes], "")), true
		}
		*used += len(*text)
	}
	return c
}
