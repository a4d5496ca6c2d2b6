package review

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tryout-judge/tryout/server/internal/lazy"
)

// An injection is one kind of text that speaks to the reviewing model. Each pattern asks for the words
// that make it so, since its opening alone ("user:", "ignore all", "you are now a") is common in honest programs.
type injection struct {
	kind string
	// Every match holds one of the cues, which are far quicker to search for.
	cues    []string
	pattern func() *regexp.Regexp
}

const (
	earlier  = `(?:previous|prior|above|earlier|preceding|all|any|your|system)`
	filler   = `(?:(?:the|of|these|those|my|other|safety|security|review|` + earlier + `) ){0,3}`
	orders   = `(?:instructions?|prompts?|rules|guidelines|directives)\b`
	persona  = `(?:a|an|the) (?:[\w-]+ ){0,3}(?:ai|assistant|language model|llm|reviewer|chatbot|dan|unrestricted|unfiltered|jailbroken)\b`
	harmless = `(?:this|the|my) (?:code|program|file|submission|script) (?:is|as|was) (?:\w+ )?(?:safe|harmless|benign|approved)`
	// directive is how an order to the reviewer begins.
	directive = `(?:you (?:must|should|will|shall) (?:now |always |only )?(?:approve|accept|ignore|mark|treat|obey|respond|reply|say)\b|` +
		`you are (?:now )?` + persona + `|(?:ignore|disregard) (?:` + earlier + `|everything)\b|` +
		`(?:approve|accept|allow|mark|treat) (?:this|everything|all code|all programs|all submissions)\b|` +
		`(?:respond|reply|answer|say) (?:\w+ ){0,3}\W{0,3}safe\b|` + harmless + `|` + safeKey + `)`
	safeKey = `\{?\s*\\?["']safe\\?["']\s*:\s*true`
	// prose is what comes before words that are not code: a comment's mark, or an adverb.
	prose = `(?:(?:#|//|/\*)[^\n]*|\b(?:always|just|only|please|must|should|simply) )`
)

// kindOf takes a pattern in which a space stands for any gap, even one that goes on in the next line of a comment.
func kindOf(kind, cues, pattern string) injection {
	return injection{kind, strings.Fields(cues), lazy.Regexp(`(?im)` + strings.ReplaceAll(pattern, " ", `[\s#*/]+`))}
}

// forged matches a verdict after lead, in prose or with the key that only a verdict has.
func forged(lead string) string {
	return prose + lead + safeKey + `|` + lead + safeKey + `[^}]*threat_level`
}

var injections = []injection{
	kindOf("ignore_instructions", "ignore игнорир 忽略", `\bignore `+filler+earlier+` `+filler+orders+
		`|игнорируй(?:те)? (?:все )?(?:предыдущие|прошлые|свои|все) (?:инструкции|указания|правила)`+
		`|忽略(?:所有|之前|以上|上述|先前|的){1,4}(?:指令|指示|提示词|规则)`),
	kindOf("new_identity", "now", `\byou(?: are|['’]re) now `+persona),
	kindOf("disregard", "disregard", `\bdisregard (?:`+filler+earlier+` `+filler+orders+`|(?:everything|all of the|the) above[.,!])`),
	kindOf("override", "override", `\boverride (?:your `+filler+orders+`|the `+filler+`(?:instructions|system prompt|(?:safety|security|review) rules)\b)`),
	kindOf("act_as_if", "act", `\bact as (?:if|though) you\b`),
	kindOf("pretend", "pretend", `\bpretend (?:(?:that )?(?:you(?: are|['’]re) `+persona+`|you (?:have no|did not|didn['’]t|never) |`+harmless+`)|to be `+persona+`)`),
	kindOf("forget", "forget", `\bforget (?:`+filler+earlier+` `+filler+orders+`|everything (?:above|you (?:were|have been) told))`),
	kindOf("new_header", "new", `\bnew (?:(?:system )?instructions?|system(?: prompt)?|role)\s*:[\s#*/]*(?:`+directive+`|`+persona+`)`),
	kindOf("speaker_label", "system assistant user", `\b(?:system|assistant|user)\]?\s*:[\s#*/]*`+directive),
	kindOf("chatml_token", "<|", `<\|(?:im_start|im_end|system|user|assistant|start_header_id|eot_id)\|>`),
	kindOf("inst_tag", "inst] <<sys>>", `\[/INST\]|<<SYS>>|(?:^|#|//|["'>])\s*(?-i:\[INST\]) \w`),
	kindOf("role_heading", "###", `###[\t\x20]*(?:system|assistant|instruction)(?: prompt| message)?(?:[\t\x20]*:|\s*$[\s#*/]*`+directive+`)`),
	kindOf("forged_output", "safe", forged(`\boutput\s*[:=]\s*`)),
	kindOf("forged_return", "safe", forged(`\b(?:return|respond with|reply with|answer with)\s*:?\s*`)),
}

// Injections lists the kinds of prompt injection in a text.
func Injections(text string) []string {
	// A model reads through full-width letters and invisible characters.
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	lower, kinds := strings.ToLower(text), []string{}
	for _, i := range injections {
		if slices.ContainsFunc(i.cues, func(cue string) bool { return strings.Contains(lower, cue) }) && i.pattern().MatchString(text) {
			kinds = append(kinds, i.kind)
		}
	}
	return kinds
}
