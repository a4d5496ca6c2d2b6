package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/ai"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/glossary"
	"github.com/tryout-judge/tryout/server/internal/grading"
	"github.com/tryout-judge/tryout/server/internal/hints"
	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// noteFailure keeps a result for giveHints, if it will get one.
func (c gradeCommand) noteFailure(failures []grading.Result, r grading.Result) []grading.Result {
	if c.AIHints && len(failures) < c.AIMaxHints && hints.Helps(r.Verdict) {
		return append(failures, r)
	}
	return failures
}

// giveHints follows the report, and changes neither it nor the exit code.
func (c gradeCommand) giveHints(ctx context.Context, g *grading.Grader, cards *glossary.Glossary, failures []grading.Result) {
	if len(failures) == 0 || ctx.Err() != nil {
		return
	}
	if err := needConsent(ctx, c.AI, terminal.Is(os.Stdin) && terminal.Is(os.Stderr)); err != nil {
		warn("no hints: " + err.Error())
		return
	}
	out := besideReport(c.Output)
	model, style := ai.New(c.AI), terminal.StyleFor(out)
	for _, r := range failures {
		var text string
		facts, err := hints.OnDisk(ctx, g, r, c.CardLanguage())
		if err == nil {
			facts.Glossary = cards
			text, err = hints.Ask(ctx, model, c.AITimeout, facts, c.CardLanguage())
		}
		switch {
		case ctx.Err() != nil:
			return
		case err == nil:
			fmt.Fprintf(out, "\n%s %s\n%s\n", style.Strong("Hint for "+terminal.Plain(r.Path)), style.Faint("(by AI, and may be wrong)"), terminal.Plain(text))
		default:
			warn(fmt.Sprintf("no hint for %s: %v", r.Path, err))
			if !errors.Is(err, hints.ErrSolution) {
				return // the next would fail in the same way, and as slowly
			}
		}
	}
}

// needConsent returns nil if code may be sent. It asks the person if it must, and mayAsk.
func needConsent(ctx context.Context, settings config.AI, mayAsk bool) error {
	consents, err := hints.OwnConsents()
	if err = cmp.Or(settings.Configured(), err); err != nil || consents.Cover(settings) {
		return err
	}
	destination := terminal.Plain(settings.Destination())
	if !mayAsk {
		return fmt.Errorf("you have not agreed to send code to %s: run `tryout consent`", destination)
	}
	fmt.Fprintf(os.Stderr, "\nA hint sends your solution, its task and a visible test that it failed to\n  %s (model %s)\n",
		destination, terminal.Plain(settings.AIModel))
	if settings.Key() != "" {
		fmt.Fprintf(os.Stderr, "with the value of %s as the key.\n", settings.KeyVariable())
	}
	fmt.Fprintln(os.Stderr, "A yes is remembered for this address, until `tryout clear consent`.")
	answer := (&questions{bufio.NewReader(os.Stdin)}).ask(ctx, "Send it? [y/N]", "")
	if !strings.EqualFold(answer, "y") && !strings.EqualFold(answer, "yes") {
		return errors.New("you did not agree, so nothing is sent")
	}
	return consents.Give(settings)
}

type consentCommand struct {
	config.AI
}

func (c consentCommand) Run(ctx context.Context) error {
	if err := needConsent(ctx, c.AI, true); err != nil {
		return err
	}
	fmt.Println("With --ai-hints, code is sent to", terminal.Plain(c.Destination()))
	return nil
}

type clearConsentCommand struct{}

func (clearConsentCommand) Run() error {
	consents, err := hints.OwnConsents()
	if err == nil {
		err = consents.Withdraw()
	}
	if err == nil {
		fmt.Println("No code is sent for hints until you agree again.")
	}
	return err
}
