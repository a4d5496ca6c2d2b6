package guest

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

func TestEveryGuestLoads(t *testing.T) {
	for _, name := range Names() {
		guest, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		module, err := guest.Module()
		if err != nil || !bytes.HasPrefix(module, []byte("\x00asm")) || guest.Hash == "" {
			t.Errorf("%s: hash %q, %d bytes, %v", name, guest.Hash, len(module), err)
		}
		if _, err := fs.ReadDir(guest.Files, "."); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMissingGuestIsExplained(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	if _, err := loadCached("python"); !errors.Is(err, recipe.ErrNotBuilt) {
		t.Errorf("with an empty cache: %v", err)
	}
	if _, err := Load("ruby"); err == nil || !strings.Contains(err.Error(), `"ruby"`) {
		t.Errorf("with an unknown name: %v", err)
	}
}
