// Package library holds the problems that ship with Tryout, each a folder in Tryout's own format.
package library

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

// FS has one folder for each problem.
func FS() fs.FS {
	return files
}

// IDs lists the problems' folders from the easiest to the hardest.
func IDs() []string {
	return []string{
		"sum", "pizza", "roman", "brackets", "two-sum", "word-count",
		"guess", "lower-bound", "cache", "queens", "route", "dominoes",
	}
}
