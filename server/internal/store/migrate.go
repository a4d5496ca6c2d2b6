package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A migration's place in name order is its number, which the database keeps as its user_version.
//
//go:embed migrations/*.sql
var migrations embed.FS

func migrationNames() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is valid
	return names
}

func refuseNewer(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := connect(path, "mode=ro", 1)
	if err != nil {
		return err
	}
	defer db.Close()
	var version int
	if err := db.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&version); err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	if known := len(migrationNames()); version > known {
		return fmt.Errorf("%s comes from a newer release (schema %d; this one knows %d): "+
			"upgrade Tryout, or restore a backup", path, version, known)
	}
	return nil
}

func migrate(db *sql.DB) error {
	return transact(db, func(tx *Tx) error {
		version, err := Value[int](tx, "PRAGMA user_version")
		if err != nil {
			return err
		}
		for i, name := range migrationNames()[version:] {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if err := tx.Exec(fmt.Sprintf("%s;\nPRAGMA user_version = %d", script, version+i+1)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
}
