package hints

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/local"
)

// Consents is the file of what the person at the terminal has agreed to, one destination a line.
// It lies among their own settings: in a project's folder, a download could bring it ready made.
type Consents string

// OwnConsents finds this user's file, which need not exist.
func OwnConsents() (Consents, error) {
	dir, err := os.UserConfigDir()
	return Consents(filepath.Join(dir, "tryout", "ai-consent")), err
}

// consentLine has the key's variable too, so that agreeing to send one secret does not cover another.
func consentLine(settings config.AI) string {
	return settings.Destination() + " " + settings.KeyVariable() + "\n"
}

func (c Consents) lines() []string {
	text, _ := os.ReadFile(string(c)) // what cannot be read is no consent
	return slices.Collect(strings.Lines(string(text)))
}

// Cover reports whether code may be sent as the settings say.
func (c Consents) Cover(settings config.AI) bool {
	return slices.Contains(c.lines(), consentLine(settings))
}

// Give remembers that it may.
func (c Consents) Give(settings config.AI) error {
	if err := os.MkdirAll(filepath.Dir(string(c)), 0o700); err != nil {
		return err
	}
	return local.Replace(string(c), []byte(consentLine(settings)+strings.Join(c.lines(), "")))
}

// Withdraw forgets every consent.
func (c Consents) Withdraw() error {
	if err := os.Remove(string(c)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
