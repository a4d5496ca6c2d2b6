// Package native runs the host's own programs, such as compilers and what they build, in a sandbox.
//
// A program that uses it calls Init first. New proves that confinement holds on this machine, or
// refuses with the reason: there is no unconfined mode. docs/security.md says what is guaranteed.
package native

import "log/slog"

// Options configure a Runner. The zero value is ready to use.
type Options struct {
	Log     *slog.Logger
	Cgroups Cgroups
	// Hide lists host folders that no program may see, even beneath a toolchain's folder.
	// Spec.Toolchain can still show a folder inside one.
	Hide []string
}

// Cgroups says whether to use Linux's control groups. Every limit holds without them.
type Cgroups string

// CgroupsAuto, like the empty value, uses them where this process is allowed to.
const (
	CgroupsAuto Cgroups = "auto"
	CgroupsOff  Cgroups = "off"
)

// A Check is the outcome of trying one mechanism of the sandbox.
type Check struct {
	Name        string
	OK          bool
	Optional    bool // programs run, confined, without it
	Detail, Fix string
}
