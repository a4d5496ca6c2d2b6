package store

import (
	"context"
	"database/sql"
	"errors"
)

const maxBatch = 128

// A Tx is a change in progress.
type Tx struct{ tx *sql.Tx }

type write struct {
	change func(*Tx) error
	done   chan error
}

// Write makes a change wholly or not at all, and returns once it is on the disk.
// Changes run one at a time, so a check and the write that depends on it cannot be separated.
func (db *DB) Write(change func(*Tx) error) error {
	db.closing.RLock()
	defer db.closing.RUnlock()
	if db.closed {
		return sql.ErrConnDone
	}
	done := make(chan error, 1)
	db.writes <- write{change, done}
	return <-done
}

// Exec is a Write of one statement.
func (db *DB) Exec(query string, args ...any) error {
	return db.Write(func(tx *Tx) error { return tx.Exec(query, args...) })
}

// Exec runs one statement.
func (t *Tx) Exec(query string, args ...any) error {
	_, err := t.Count(query, args...)
	return err
}

// Count runs one statement and says how many rows it changed.
func (t *Tx) Count(query string, args ...any) (int64, error) {
	result, err := t.tx.ExecContext(context.Background(), query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// commitWrites commits together all the changes that are waiting, so that a class which submits
// in the same second shares a few flushes of the disk instead of queueing for one each.
func (db *DB) commitWrites() {
	defer close(db.stopped)
	for first := range db.writes {
		batch := []write{first}
		for len(batch) < maxBatch && len(db.writes) > 0 {
			batch = append(batch, <-db.writes)
		}
		refusals := make([]error, len(batch))
		err := transact(db.writer, func(tx *Tx) (err error) {
			for i := 0; i < len(batch) && err == nil; i++ {
				refusals[i], err = tx.attempt(batch[i].change)
			}
			return err
		})
		for i, w := range batch {
			w.done <- errors.Join(refusals[i], err)
		}
	}
}

// attempt undoes a change that fails. It returns fatal when the whole transaction is lost, as on a full disk.
func (t *Tx) attempt(change func(*Tx) error) (refusal, fatal error) {
	if err := t.Exec("SAVEPOINT change"); err != nil {
		return nil, err
	}
	if refusal = change(t); refusal != nil {
		if err := t.Exec("ROLLBACK TO change"); err != nil {
			return nil, refusal
		}
	}
	return refusal, t.Exec("RELEASE change")
}

func transact(db *sql.DB, change func(*Tx) error) error {
	tx, err := db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	if err := change(&Tx{tx}); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return err
	}
	return tx.Commit()
}
