package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNoRow is the error of One and Value when nothing matches.
var ErrNoRow = errors.New("no such row")

// A Reader is a DB or a Tx.
type Reader interface {
	query(query string, args ...any) (*sql.Rows, error)
}

// Queries take no context: they are short, and the driver starts a goroutine for each row of one that can be cancelled.
func (db *DB) query(query string, args ...any) (*sql.Rows, error) {
	return db.readers.QueryContext(context.Background(), query, args...)
}

func (t *Tx) query(query string, args ...any) (*sql.Rows, error) {
	return t.tx.QueryContext(context.Background(), query, args...)
}

// All returns every row of a query. fields says where in a T each column goes.
func All[T any](r Reader, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := r.query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// One is All for a query with at most one row.
func One[T any](r Reader, fields func(*T) []any, query string, args ...any) (row T, err error) {
	rows, err := All(r, fields, query, args...)
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, ErrNoRow
	}
	return rows[0], nil
}

// Value is One for a single column.
func Value[T any](r Reader, query string, args ...any) (T, error) {
	return One(r, Column[T], query, args...)
}

// Column is the fields function of a query with a single column.
func Column[T any](value *T) []any { return []any{value} }

// JSONColumn is Column for a column that holds JSON.
func JSONColumn[T any](value *T) []any { return []any{JSON{Of: value}} }

// OrMissing replaces ErrNoRow with an error that says what is missing.
func OrMissing(err, missing error) error {
	if errors.Is(err, ErrNoRow) {
		return missing
	}
	return err
}
