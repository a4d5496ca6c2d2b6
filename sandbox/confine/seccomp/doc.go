// Package seccomp compiles lists of rules into Linux system call filters, for amd64 and arm64.
package seccomp
