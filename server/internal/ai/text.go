package ai

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// controlToken matches what a local model's server would turn into the start or the end of a turn.
var controlToken = regexp.MustCompile(`<[|｜][^\s|｜]{1,40}[|｜]>|\[/?INST\]|<</?SYS>>|<(start|end)_of_turn>|</?(s|think)>`)

// Quote sets untrusted text apart in a question. The text cannot hold its own closing tag, which has its hash in it.
func Quote(label, text string) string {
	for controlToken.MatchString(text) { // one may lie within another
		text = controlToken.ReplaceAllStringFunc(text, func(token string) string { return token[:1] + " " + token[1:] })
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("<%s-%x>\n%s\n</%[1]s-%[2]x>\n", label, sum[:8], strings.TrimSuffix(text, "\n"))
}

// Clip keeps the first characters of text, and marks a cut.
func Clip(text string, characters int) string {
	for at := range text {
		if characters--; characters < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
