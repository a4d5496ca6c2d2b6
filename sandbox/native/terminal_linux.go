package native

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// The only two characters that mean anything to a program's terminal.
const (
	endKey     = 0x04 // hands over the line so far; on an empty line, that reads as the end of input
	literalKey = 0x16 // makes the next character ordinary
)

// typedBytes keeps each piece of a line well below the 4,095 bytes after which a terminal drops input.
const typedBytes = 1024

// openTerminal returns the two ends of a terminal that echoes and translates nothing.
// Input needs one too: glibc flushes a prompt only before it reads from a terminal.
func openTerminal() (ends [2]int, err error) {
	master, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ends, fmt.Errorf("opening /dev/ptmx: %w", err)
	}
	settings := unix.Termios{Cflag: unix.CS8 | unix.CREAD | unix.B38400, Lflag: unix.ICANON | unix.IEXTEN}
	settings.Cc[unix.VEOF], settings.Cc[unix.VLNEXT] = endKey, literalKey
	err = errors.Join(
		unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0),
		unix.IoctlSetTermios(master, unix.TCSETS, &settings),
		unix.IoctlSetWinsize(master, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	if err == nil {
		slave, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(master), unix.TIOCGPTPEER, unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC)
		if errno == 0 {
			return [2]int{master, int(slave)}, nil
		}
		err = errno
	}
	return ends, errors.Join(fmt.Errorf("setting up a terminal: %w", err), unix.Close(master))
}

// typeInto passes input to a terminal byte for byte, until the terminal is closed.
func typeInto(terminal io.Writer, input io.Reader) {
	buffer := make([]byte, typedBytes)
	for {
		n, readErr := input.Read(buffer)
		if _, err := terminal.Write(keystrokes(buffer[:n])); err != nil {
			return
		}
		if readErr != nil {
			break
		}
	}
	// A terminal's end of input lasts for one read, and a stream's for all.
	for ends := bytes.Repeat([]byte{endKey}, typedBytes); ; {
		if _, err := terminal.Write(ends); err != nil {
			return
		}
	}
}

func keystrokes(text []byte) []byte {
	keys := make([]byte, 0, len(text)+1)
	for _, c := range text {
		if c == endKey || c == literalKey {
			keys = append(keys, literalKey)
		}
		keys = append(keys, c)
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		keys = append(keys, endKey)
	}
	return keys
}
