//go:build !cgo

package store

// Without cgo the driver has no error type, and opens no database.
func databaseFull(error) bool { return false }
