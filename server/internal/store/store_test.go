package store_test

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/store"
)

func open(t *testing.T, path string) *store.DB {
	t.Helper()
	db, err := store.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd #name?.db")
	db := open(t, path)
	if err := errors.Join(db.Exec("PRAGMA user_version = 1000"), db.Close()); err != nil {
		t.Fatal(err)
	}
	before, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := store.Open(path); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("got %v", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}

func TestChangeThatFailsIsUndoneAlone(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "db"))
	defer db.Close()
	refused := errors.New("refused")
	var writers sync.WaitGroup
	for i := range 400 {
		writers.Go(func() {
			want := []error{nil, refused}[i%2]
			err := db.Write(func(tx *store.Tx) error {
				return cmp.Or(tx.Exec(`INSERT INTO languages VALUES (?, ?)`, strconv.Itoa(i), strconv.Itoa(i%2)), want)
			})
			if !errors.Is(err, want) {
				t.Errorf("write %d: got %v, want %v", i, err, want)
			}
		})
	}
	writers.Wait()
	kept, err := store.All(db, store.Column[string], `SELECT definition FROM languages`)
	if err != nil || !slices.Equal(kept, slices.Repeat([]string{"0"}, 200)) {
		t.Errorf("kept %v, %v", kept, err)
	}
}
