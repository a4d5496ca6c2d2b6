// Package datadir lays out the one folder in which a server keeps everything.
package datadir

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Dir is the path of a data folder.
type Dir string

// Database is the SQLite file.
func (d Dir) Database() string { return d.join("tryout.db") }

// Problems holds a folder for each revision of each problem. A revision never changes.
func (d Dir) Problems() string { return d.join("problems") }

// Scratch holds work in progress, on the same file system so that it can be renamed into place.
func (d Dir) Scratch() string { return d.join("tmp") }

// MissingCards is the queue of errors that no card explains.
func (d Dir) MissingCards() string { return d.join("missing-cards.json") }

func (d Dir) secretFile() string { return d.join("secret.key") }

func (d Dir) join(name string) string { return filepath.Join(string(d), name) }

// Claim creates the folder if need be, keeps other servers out until release, and clears what a killed one left.
func (d Dir) Claim() (release func() error, err error) {
	if err := d.create(); err != nil {
		return nil, fmt.Errorf("creating the data folder: %w", err)
	}
	lock := flock.New(d.join("lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another server is using %s: stop it, or choose another folder with --data", d)
	}
	if err := errors.Join(os.RemoveAll(d.Scratch()), os.Mkdir(d.Scratch(), 0o700)); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return lock.Unlock, nil
}

func (d Dir) create() error {
	_, absent := os.Stat(string(d))
	if err := os.MkdirAll(d.Problems(), 0o700); err != nil || absent == nil {
		return err
	}
	return d.hideFromGit()
}

// hideFromGit is for a new folder, which holds secrets and often lies in a course's repository.
func (d Dir) hideFromGit() error { return os.WriteFile(d.join(".gitignore"), []byte("*\n"), 0o600) }

// MustExist refuses a folder in which no server has run, so that a mistyped path creates nothing.
func (d Dir) MustExist() error {
	if _, err := os.Stat(d.Database()); err != nil {
		return fmt.Errorf("%s is not a Tryout data folder: give the server's with --data (%w)", d, err)
	}
	return nil
}

// Secret returns the key that signs tokens, which is made on first use. The folder must be claimed.
func (d Dir) Secret() ([]byte, error) {
	secret, err := os.ReadFile(d.secretFile())
	if errors.Is(err, fs.ErrNotExist) {
		secret = []byte(rand.Text() + rand.Text())
		return secret, d.keepSecret(d.secretFile(), secret)
	}
	if err == nil && len(secret) < 32 {
		return nil, fmt.Errorf("%s is damaged: restore it, or delete it to sign everyone out", d.secretFile())
	}
	return secret, err
}

func (d Dir) keepSecret(file string, secret []byte) error {
	draft := filepath.Join(d.Scratch(), filepath.Base(file))
	if err := os.WriteFile(draft, secret, 0o600); err != nil {
		return err
	}
	return Commit(draft, file)
}
