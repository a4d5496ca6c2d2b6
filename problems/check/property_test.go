package check_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/check"
)

// Each model says what a mode means in the plainest way, with the whole text in memory.
func models() map[string]func(string) []string {
	unify := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace
	lines := func(text string, tidy func(string) string) []string {
		all := strings.Split(strings.TrimRight(unify(text), " \t\n"), "\n")
		for i := range all {
			all[i] = tidy(all[i])
		}
		return all
	}
	trim := func(line string) string { return strings.TrimRight(line, " \t") }
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	breaks := regexp.MustCompile("\n+")
	return map[string]func(string) []string{
		"default":     func(text string) []string { return lines(text, trim) },
		"stepik":      func(text string) []string { return lines(text, trim) },
		"text_strict": func(text string) []string { return lines(text, strings.Clone) },
		"lcmp":        func(text string) []string { return lines(text, squeeze) },
		"wcmp":        strings.Fields,
		"kattis":      func(text string) []string { return strings.Fields(strings.ToLower(text)) },
		"stepik_blocks": func(text string) []string {
			return strings.Split(strings.TrimLeft(strings.Join(lines(text, trim), "\n"), "\n"), "\n")
		},
		"text_relaxed": func(text string) []string { return breaks.Split(strings.Join(lines(text, squeeze), "\n"), -1) },
		"kattis case_sensitive space_change_sensitive": func(text string) []string { return []string{text} },
	}
}

// nearPair gives two texts that differ in a few pieces at most.
func nearPair(random *rand.Rand) (output, expected string) {
	alphabet := []string{" ", " ", "\t", "\n", "\n", "\r\n", "\r", "a", "A", "1", "-", "é", ""}
	pieces := make([]string, 1+random.IntN(8))
	for i := range pieces {
		pieces[i] = alphabet[random.IntN(len(alphabet))]
	}
	expected = strings.Join(pieces, "")
	for range random.IntN(3) {
		pieces[random.IntN(len(pieces))] = alphabet[random.IntN(len(alphabet))]
	}
	return strings.Join(pieces, ""), expected
}

func TestModesAgreeWithTheirModels(t *testing.T) {
	for setting, model := range models() {
		random, checker := rand.New(rand.NewPCG(1, 2)), comparison(t, setting)
		for i := range 4000 {
			output, expected := nearPair(random)
			if i%40 == 0 { // across the edge of what a comparison holds at once
				padding := strings.Repeat("x", 64<<10-8+random.IntN(16))
				output, expected = padding+output, padding+expected
			}
			got, err := checker.Check(t.Context(), attempt(output, expected))
			if want := slices.Equal(model(output), model(expected)); err != nil || (got.Credit == 1) != want {
				t.Fatalf("%s: %q against %q gives %+v, %v", setting, strings.TrimLeft(output, "x"), strings.TrimLeft(expected, "x"), got, err)
			}
		}
	}
}

func TestNoModeOverlooksAnExtraOrMissingWord(t *testing.T) {
	for _, setting := range append(check.Modes(), "kattis float_tolerance 1") {
		if setting == check.SPJ {
			continue
		}
		word := "0"
		if strings.HasSuffix(setting, "yesno") {
			word = "NO"
		}
		for _, output := range []string{"", word + " " + word, word + "\n" + word} {
			if got, err := comparison(t, setting).Check(t.Context(), attempt(output, word)); err != nil || got.Credit != 0 {
				t.Errorf("%s: %q against %q gives %+v, %v", setting, output, word, got, err)
			}
		}
	}
}

func FuzzComparison(f *testing.F) {
	f.Add("1.50 -2e3\r\n", "1.5 -2000\n")
	f.Add("\ufeff \n2.10.1\xff", "yes")
	f.Add("", strings.Repeat("\x80", 100))
	var checkers []check.Checker
	for _, setting := range append(check.Modes(), "kattis float_tolerance 1e-3 space_change_sensitive") {
		if setting != check.SPJ {
			checkers = append(checkers, comparison(f, setting))
		}
	}
	f.Fuzz(func(t *testing.T, output, expected string) {
		for _, checker := range checkers {
			got, err := checker.Check(t.Context(), attempt(output, expected))
			if err == nil && (got.Credit == 1) != (got.Message == "") || len(got.Message) > 1000 || !utf8.ValidString(got.Message) {
				t.Errorf("unfit judgement %+v", got)
			}
		}
	})
}
