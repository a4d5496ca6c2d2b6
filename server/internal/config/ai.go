package config

import (
	"errors"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"
)

// AI names the language model behind hints and review. A file that nobody named can choose neither
// where code is sent nor which variable is sent as the key, since those two are not tagged found:"ok".
type AI struct {
	AIBaseURL   string        `group:"AI" name:"ai-base-url" placeholder:"URL" help:"An OpenAI-compatible API, such as http://localhost:11434/v1."`
	AIModel     string        `group:"AI" name:"ai-model" found:"ok" placeholder:"NAME" help:"The model to ask there."`
	AIKeyEnv    string        `group:"AI" name:"ai-api-key-env" placeholder:"NAME" help:"The variable that holds its key (default: TRYOUT_AI_KEY, or else STEPIK_GRADER_AI_KEY)."`
	AIMaxTokens int           `group:"AI" name:"ai-max-tokens" default:"2000" help:"Tokens in one reply, the model's reasoning included."`
	AITimeout   time.Duration `group:"AI" name:"ai-timeout" default:"30s" help:"How long one reply may take."`
	AIParallel  int           `group:"AI" name:"ai-parallel" default:"8" help:"Questions to the model at once."`
	AIHints     bool          `group:"AI" name:"ai-hints" help:"Offer a hint from the model when a program fails."`
}

// Hinting holds the settings of hints in the terminal.
type Hinting struct {
	AIMaxHints int `group:"AI" name:"ai-max-hints" default:"5" help:"Hints in one grading of a folder."`
}

// ServerAI holds the settings of hints and review on a server.
type ServerAI struct {
	AI
	HintsPerMinute int  `group:"AI" default:"3" help:"Hints a minute for each person."`
	AIReview       bool `group:"AI" name:"ai-review" help:"Have the model read each student's program before it runs."`
	AIReviewBans   bool `group:"AI" name:"ai-review-bans" help:"Ban the author of a program that the model rejects and that also holds a prompt injection."`
	AIReviewKB     int  `group:"AI" name:"ai-review-kb" default:"256" help:"Source in one request while review is on, in KiB."`
	AIReviewPartKB int  `group:"AI" name:"ai-review-part-kb" default:"8" help:"How much of it the model is shown at a time, in KiB."`
}

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// Validate quotes no value, since a mistaken one may be the key itself.
func (a AI) Validate() error {
	switch {
	case a.AIMaxTokens <= 0 || a.AITimeout <= 0 || a.AIParallel <= 0:
		return errors.New("--ai-max-tokens, --ai-timeout and --ai-parallel must be above zero")
	case a.AIKeyEnv != "" && !variableName.MatchString(a.AIKeyEnv):
		return errors.New("--ai-api-key-env takes the name of a variable, in capitals, and not the key")
	case a.AIBaseURL == "":
		return nil
	}
	base, err := url.Parse(a.AIBaseURL)
	switch {
	case err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https":
		return errors.New("--ai-base-url must be an http or https address, such as https://api.openai.com/v1")
	case base.User != nil || strings.ContainsAny(a.AIBaseURL, "?#"):
		return errors.New("--ai-base-url cannot have a password or a query: put the key in TRYOUT_AI_KEY")
	case base.Scheme == "http" && !a.Local() && a.Key() != "":
		return errors.New("--ai-base-url is plain http to another machine, which would expose the key: use https, or unset " + a.KeyVariable())
	}
	return nil
}

// Configured says why there is no model to ask, if there is none.
func (a AI) Configured() error {
	if a.AIBaseURL == "" || a.AIModel == "" {
		return errors.New("no model is set: give --ai-base-url and --ai-model as flags, as TRYOUT_* variables, " +
			"or in a file that you name with --config")
	}
	return nil
}

// Destination is the scheme, host and port that code is sent to. Consent is given to it.
func (a AI) Destination() string {
	base, _ := url.Parse(a.AIBaseURL) // Validate has parsed it
	return base.Scheme + "://" + strings.ToLower(base.Host)
}

// Local reports whether the model is on this machine.
func (a AI) Local() bool {
	base, _ := url.Parse(a.AIBaseURL) // Validate has parsed it
	address, _ := netip.ParseAddr(base.Hostname())
	return address.IsLoopback() || strings.EqualFold(base.Hostname(), "localhost")
}

// KeyVariable names the variable that holds the key.
func (a AI) KeyVariable() string {
	const own, stepikGraders = "TRYOUT_AI_KEY", "STEPIK_GRADER_AI_KEY"
	switch {
	case a.AIKeyEnv != "":
		return a.AIKeyEnv
	case os.Getenv(own) == "" && os.Getenv(stepikGraders) != "":
		return stepikGraders
	}
	return own
}

// Key is no setting, so that nothing which lists settings can show it. A local model needs none.
func (a AI) Key() string { return strings.TrimSpace(os.Getenv(a.KeyVariable())) }

// Validate is AI.Validate for a server, which does not start with a feature that it cannot give.
func (s ServerAI) Validate() error {
	switch err := s.AI.Validate(); {
	case err != nil:
		return err
	case min(s.HintsPerMinute, s.AIReviewKB, s.AIReviewPartKB) <= 0:
		return errors.New("--hints-per-minute, --ai-review-kb and --ai-review-part-kb must be above zero")
	case s.AIReviewBans && !s.AIReview:
		return errors.New("--ai-review-bans needs --ai-review")
	case s.AIHints || s.AIReview:
		return s.Configured()
	}
	return nil
}
