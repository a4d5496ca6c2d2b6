// Tryout is a code playground and judge.
package main

import (
	"os"

	"github.com/tryout-judge/tryout/server/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
