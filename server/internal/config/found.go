package config

import (
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// How many times its default a number may be in a file that nobody named.
const (
	foundFactor       = 10
	foundMemoryFactor = 4
)

// allowFound says why a file in dir, which may have come with a download, cannot give a flag that value.
// What no rule here allows is refused, so a setting added later is safe until someone tags it found:"ok".
func allowFound(flag *kong.Flag, value any, dir string) error {
	text, _ := value.(string)
	switch {
	case flag.Tag.Get("found") == "ok":
		return nil
	case flag.Tag.Get("found") == "loopback":
		address, err := netip.ParseAddrPort(strings.Replace(text, "localhost:", "127.0.0.1:", 1))
		if err != nil || !address.Addr().IsLoopback() {
			return errors.New("may only give an address on loopback")
		}
	case flag.Tag.Get("found") == "inside":
		if !liesIn(dir, text) {
			return errors.New("may only give a path inside its own folder")
		}
	case flag.Target.Type() == reflect.TypeFor[time.Duration]():
		usual, _ := time.ParseDuration(flag.Default)
		if given, _ := time.ParseDuration(text); given > foundFactor*usual {
			return fmt.Errorf("may give at most %s", foundFactor*usual)
		}
	case flag.Target.CanInt() || flag.Target.CanFloat():
		given, err := strconv.ParseFloat(text, 64)
		if most := mostFound(flag); err != nil || !(given <= most) {
			return fmt.Errorf("may give a number of at most %g", most)
		}
	default:
		return errors.New("may not set this")
	}
	return nil
}

func mostFound(flag *kong.Flag) float64 {
	usual, _ := strconv.ParseFloat(flag.Default, 64)
	switch {
	case flag.Name == "judge-threads":
		usual = float64(runtime.NumCPU())
	case strings.HasSuffix(flag.Name, "memory-mb"):
		return foundMemoryFactor * usual
	}
	return foundFactor * usual
}

// liesIn reports whether path, which need not exist, is beneath dir, with no link that leads out on the way.
func liesIn(dir, path string) bool {
	name, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(name) || strings.HasPrefix(path, "~") {
		return false
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Stat(name)
	return err == nil || errors.Is(err, fs.ErrNotExist)
}
