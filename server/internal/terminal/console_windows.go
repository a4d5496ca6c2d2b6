package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// showsEscapes reports whether file is a console that acts on escape sequences, which it does only when asked.
func showsEscapes(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
