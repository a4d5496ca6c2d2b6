package glossary

import (
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// AnyCrash is the ID of the card for a runtime error of which nothing more is known.
const AnyCrash = "runtime-error"

// kinds names the mistake that each status shows. The name is also the ID of the card of last resort.
var kinds = map[verdict.Status]string{
	verdict.WrongAnswer:         "wrong-answer",
	verdict.Partial:             "wrong-answer",
	verdict.TimeLimitExceeded:   "timeout",
	verdict.MemoryLimitExceeded: "memory-limit",
	verdict.OutputLimitExceeded: "output-limit",
	verdict.RuntimeError:        AnyCrash,
	verdict.CompileError:        "compile-error",
	verdict.SandboxViolation:    "sandbox-violation",
}

// Explain gives the cards for a verdict's first failure, or its first visible one, in "en", "ru" or "zh".
// There is one, or two if an instructor's card joins a more specific one of ours, or none if the student is not at fault.
func (g *Glossary) Explain(v verdict.Verdict, lang string) []api.Card {
	s := symptomOf(v)
	cards := []api.Card{}
	chosen, _ := g.choose(s)
	for _, c := range chosen {
		cards = append(cards, c.in(lang))
	}
	return cards
}

// choose also says whether the cards are about this very error, and not only about its status.
func (g *Glossary) choose(s symptom) (cards []*card, specific bool) {
	kind := kinds[s.status]
	if kind == "" {
		return nil, false
	}
	cause := g.cause(s)
	if cause != nil {
		cards = append(cards, g.replaced(cause))
	}
	taught := first(g.course, named(s.class, s.shortClass(), s.concept()))
	if taught != nil && !slices.Contains(cards, taught) {
		cards = append(cards, taught)
	}
	if cards != nil {
		return cards, true
	}
	if class := first(g.own(), withID(s.shortClass())); class != nil && s.shortClass() != strings.ToLower(s.shortClass()) {
		return []*card{class}, true
	}
	if s.status == verdict.RuntimeError && s.text == "\n" {
		kind = "hidden-crash"
	}
	return []*card{g.replaced(first(g.own(), withID(kind)))}, false
}

// cause is the card of ours for what exactly went wrong, if there is one.
func (g *Glossary) cause(s symptom) *card {
	if s.difference != "" {
		return first(g.own(), withID(s.difference))
	}
	if s.class == "" {
		return first(g.own(), func(c *card) bool { return c.matches(s.text) })
	}
	// An exception's message may say anything, so only the patterns that begin at its class apply.
	return first(g.own(), func(c *card) bool { return c.matches(s.text) && c.Match.FindStringIndex(s.text)[0] == 0 })
}

// replaced is the instructor's card with the same ID, if there is one.
func (g *Glossary) replaced(own *card) *card {
	if taught := first(g.course, withID(own.ID)); taught != nil {
		return taught
	}
	return own
}

// Kinds names the mistake that each case shows, such as "runtime-error:KeyError", or gives "" for it.
// A slash and a card's ID follow if a narrower cause is known. A verdict without cases counts as one case.
func (g *Glossary) Kinds(v verdict.Verdict) []string {
	if len(v.Cases) == 0 {
		return []string{g.kind(symptomOf(v))}
	}
	names := make([]string, len(v.Cases))
	for i, c := range v.Cases {
		names[i] = g.kind(diagnose(c, v.CompileOutput))
	}
	return names
}

// maxClass keeps a program from filling the history with the name of its exception.
const maxClass = 64

func (g *Glossary) kind(s symptom) string {
	kind, class := kinds[s.status], s.shortClass()
	if kind == "" {
		return ""
	}
	if s.difference == onlySpaces || s.difference == onlyCase || s.difference == outputFormat {
		return outputFormat
	}
	crashed, separator := s.status == verdict.RuntimeError, "/"
	if crashed && class != strings.ToLower(class) && len(class) <= maxClass {
		kind += ":" + class
	} else if crashed || s.status == verdict.CompileError {
		separator = ":" // with no class, the cause is all that tells one from another
	}
	if cause := g.cause(s); cause != nil {
		kind += separator + cause.ID
	}
	return kind
}

// Name fills in the cards that explain a kind of mistake or a lint rule.
func (g *Glossary) Name(mistake *api.MistakeKind, lang string) {
	kind, detail, _ := strings.Cut(mistake.Key, ":")
	card, ok := g.Find(detail, lang)
	if !ok {
		card, _ = g.Find(kind, lang)
	}
	mistake.GlossaryID, mistake.Title = card.ID, card.Title
	cause, _ := g.Find(mistake.CauseID, lang)
	if cause.ID == card.ID {
		cause = api.Card{}
	}
	mistake.CauseID, mistake.CauseTitle = cause.ID, cause.Title
}
