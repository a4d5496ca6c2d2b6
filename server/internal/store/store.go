// Package store is the SQLite database: its schema, its connections and durable writes.
// Each service keeps its own queries.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	_ "github.com/mattn/go-sqlite3" // registers the driver
)

// A DB reads on many connections and writes on one.
type DB struct {
	readers *sql.DB
	writer  *sql.DB
	writes  chan write
	stopped chan struct{}

	closing sync.RWMutex
	closed  bool
}

// Open opens or creates the server's database.
func Open(path string) (*DB, error) {
	return OpenWith(path, serverMigrations)
}

// OpenWith opens or creates a database, and brings it up to date with the migrations/*.sql of schema.
// One that is damaged, or from a newer release, is refused before anything is written.
func OpenWith(path string, schema fs.FS) (*DB, error) {
	if err := refuseNewer(path, schema); err != nil {
		return nil, err
	}
	writer, err := connect(path, "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_txlock=immediate", 1)
	if err != nil {
		return nil, err
	}
	if err := migrate(writer, schema); err != nil {
		return nil, errors.Join(fmt.Errorf("preparing %s: %w", path, err), writer.Close())
	}
	readers, err := connect(path, "_query_only=on", max(8, 2*runtime.NumCPU()))
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	db := &DB{readers: readers, writer: writer, writes: make(chan write, maxBatch), stopped: make(chan struct{})}
	go db.commitWrites()
	return db, nil
}

// Close finishes the writes that have begun, and refuses any more.
func (db *DB) Close() error {
	db.closing.Lock()
	db.closed = true
	close(db.writes)
	db.closing.Unlock()
	<-db.stopped
	return errors.Join(db.readers.Close(), db.writer.Close())
}

// Inspect lets read query another program's database, and leaves it as it was.
func Inspect(path string, read func(Reader) error) error {
	options := "mode=ro"
	// With no log to replay, SQLite need not leave one behind.
	if _, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1"
	}
	db, err := connect(path, options, 1)
	if err != nil {
		return err
	}
	return errors.Join(read(&DB{readers: db}), db.Close())
}

// Snapshot writes a consistent copy of the database at path to a new file, while others go on writing to it.
func Snapshot(path, to string) error {
	db, err := connect(path, "mode=ro", 1)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(context.Background(), "VACUUM INTO ?", to)
	return errors.Join(err, db.Close())
}

func connect(path, options string, connections int) (*sql.DB, error) {
	file := url.URL{Path: filepath.ToSlash(path)}
	db, err := sql.Open("sqlite3", "file:"+file.EscapedPath()+"?_busy_timeout=10000&_stmt_cache_size=64&"+options)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}
