package datadir_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/store"
)

func TestABackupHasTheSmallFilesToo(t *testing.T) {
	dir, backup := datadir.Dir(filepath.Join(t.TempDir(), "data")), filepath.Join(t.TempDir(), "backup")
	release, err := dir.Claim()
	if err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(dir.Database())
	if err != nil {
		t.Fatal(err)
	}
	_, err = dir.Secret()
	if err := errors.Join(err, os.WriteFile(dir.MissingCards(), []byte("[]"), 0o600), dir.Backup(backup), db.Close(), release()); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"secret.key", "missing-cards.json", ".gitignore"} {
		want, _ := os.ReadFile(filepath.Join(string(dir), name))
		if got, err := os.ReadFile(filepath.Join(backup, name)); err != nil || string(got) != string(want) {
			t.Errorf("%s is %q, want %q (%v)", name, got, want, err)
		}
	}
}
