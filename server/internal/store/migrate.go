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
var serverMigrations embed.FS

func migrationNames(schema fs.FS) []string {
	names, _ := fs.Glob(schema, "migrations/*.sql") // the pattern is valid
	return names
}

func refuseNewer(path string, schema fs.FS) error {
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
	if known := len(migrationNames(schema)); version > known {
		return fmt.Errorf("%s comes from a newer release (schema %d; this one knows %d): "+
			"upgrade Tryout, or restore a backup", path, version, known)
	}
	return nil
}

func migrate(db *sql.DB, schema fs.FS) error {
	return transact(db, func(tx *Tx) error {
		version, err := Value[int](tx, "PRAGMA user_version")
		if err != nil {
			return err
		}
		for i, name := range migrationNames(schema)[version:] {
			script, err := fs.ReadFile(schema, name)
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
