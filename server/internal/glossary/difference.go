package glossary

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The cards for an output that is right except for spaces or letter case.
const (
	onlySpaces   = "output-spaces"
	onlyCase     = "output-case"
	outputFormat = "output-format"
)

// difference names the card for the way in which an output is nearly right, or is "".
func difference(got, want string) string {
	gotWords, wantWords := strings.Fields(got), strings.Fields(want)
	switch {
	case len(wantWords) == 0 || got == want:
		return ""
	case len(gotWords) == 0:
		return "output-empty"
	case squeeze(got) == squeeze(want):
		return onlySpaces
	case strings.EqualFold(strings.TrimSpace(got), strings.TrimSpace(want)):
		return onlyCase
	case strings.EqualFold(squeeze(got), squeeze(want)):
		return outputFormat
	case slices.Equal(gotWords, wantWords):
		return "output-lines"
	case strings.Join(gotWords, "") == strings.Join(wantWords, ""):
		return "output-gaps"
	case lookAlikes.Replace(squeeze(got)) == lookAlikes.Replace(squeeze(want)):
		return "output-look-alike"
	case slices.ContainsFunc(gotWords, isNothing) && !slices.ContainsFunc(wantWords, isNothing):
		return "output-none"
	case strings.ContainsAny(got, "[(") && slices.Equal(strings.Fields(listMarks.Replace(got)), wantWords):
		return "output-brackets"
	case slices.EqualFunc(gotWords, wantWords, within(0)):
		return "output-number-form"
	case slices.EqualFunc(gotWords, wantWords, within(0.005)):
		return "output-rounding"
	case prompted(squeeze(got), squeeze(want)):
		return "output-prompt"
	}
	return ""
}

var (
	listMarks = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", ",", " ", "'", " ")
	// lookAlikes turns Cyrillic letters and full-width marks into the ASCII that they resemble.
	lookAlikes = strings.NewReplacer(strings.Split("аaеeоoрpсcуyхxАAВBЕEКKМMНHОOРPСCТTХX，,：:！!？?（(）)—-–-", "")...)
)

func squeeze(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

func isNothing(word string) bool { return word == "None" || word == "undefined" }

// within compares words, and lets fractions differ by a share of the right one.
func within(share float64) func(got, want string) bool {
	return func(got, want string) bool {
		if got == want || !strings.ContainsAny(got+want, ".e") {
			return got == want
		}
		a, errA := strconv.ParseFloat(got, 64)
		b, errB := strconv.ParseFloat(want, 64)
		// Past 2^53 two numbers that differ may be read as one.
		return errA == nil && errB == nil && math.Abs(b) < 1<<53 && math.Abs(a-b) <= share*math.Abs(b) &&
			(share == 0 || strings.Contains(want, "."))
	}
}

// prompted reports whether the right output follows words that end as a prompt or a label does.
func prompted(got, want string) bool {
	before, ok := strings.CutSuffix(got, want)
	before = strings.TrimSpace(before)
	return ok && strings.ContainsFunc(before, unicode.IsLetter) && strings.TrimRight(before, ":?>=：？") != before
}
