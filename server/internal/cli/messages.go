package cli

import (
	"fmt"
	"os"

	"github.com/tryout-judge/tryout/server/internal/terminal"
)

// say writes to stderr. A message may quote a downloaded file, so it is kept from steering the terminal.
func say(kind, message string) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", kind, terminal.Plain(message))
}

func complain(err error) { say("tryout", err.Error()) }

func warn(warnings ...string) {
	for _, warning := range warnings {
		say("warning", warning)
	}
}

// besideReport is where advice goes: after a report in text, and out of the way of one that a program reads.
func besideReport(format string) *os.File {
	if format == "text" {
		return os.Stdout
	}
	return os.Stderr
}
