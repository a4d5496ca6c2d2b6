// Package clitest prepares transcripts that run the real command.
package clitest

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// Setup gives a transcript a configuration folder of its own, and the machine's cache and Python.
func Setup(env *testscript.Env) error {
	cache, err := os.UserCacheDir()
	env.Setenv("XDG_CACHE_HOME", cache) // or each transcript would compile the guests again
	env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".config"))
	env.Setenv("PYENV_ROOT", os.Getenv("PYENV_ROOT"))
	return err
}
