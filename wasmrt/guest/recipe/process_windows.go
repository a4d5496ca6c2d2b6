package recipe

import (
	"os"
	"os/exec"
)

// No asset is built on Windows: see Asset.CheckTools.

func killTreeOnCancel(*exec.Cmd) {}

func lockWhileOpen(*os.File) error { return nil }
