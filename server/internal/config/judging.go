// Package config declares every setting once, as a tagged field. Each is then a flag (--run-time),
// a variable (TRYOUT_RUN_TIME) and a key of tryout.toml (run_time), in that order of precedence.
package config

import (
	"cmp"
	"errors"
	"runtime"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
)

// Judging holds the settings of every command that runs code.
type Judging struct {
	Machine
	Limits `group:"Limits"`
}

// Machine holds the settings that each machine which runs code has for itself.
type Machine struct {
	Native       string `group:"Engines" enum:"auto,off" default:"auto" found:"ok" help:"Whether to use the native sandbox: auto or off."`
	Cgroups      string `group:"Engines" enum:"auto,off" default:"auto" help:"Whether it uses Linux's cgroups: auto or off. Every limit holds either way."`
	JudgeThreads int    `group:"Engines" placeholder:"N" help:"How many tests run at once (default: one for each core)."`
	IncludeDir   string `group:"Engines" type:"path" found:"inside" placeholder:"DIR" help:"A folder with headers that checkers leave out, such as testlib.h."`
}

// Limits holds the settings that bound programs. Each must be positive.
type Limits struct {
	SourceKB    int64 `default:"128" help:"Size of one source file, in KiB."`
	SourceFiles int   `default:"64" help:"Files in one program."`

	RunTime     time.Duration `default:"10s" help:"CPU time of a free run."`
	RunMemoryMB int64         `default:"256" help:"Memory of a free run, in MiB."`
	InputWait   time.Duration `default:"10m" help:"How long a free run may wait for typed input."`

	TestTime     time.Duration `default:"1s" help:"CPU time of a test, where the problem sets none."`
	TestMemoryMB int64         `default:"256" help:"Memory of a test, where the problem sets none, in MiB."`
	CheckerTime  time.Duration `default:"1s" help:"CPU time of a checker, where the problem sets none."`

	MinTime     time.Duration `default:"10ms" help:"The least CPU time that a request may ask for."`
	MaxTime     time.Duration `default:"20s" help:"The most CPU time that a request may ask for."`
	MinMemoryMB int64         `default:"16" help:"The least memory that a request may ask for, in MiB."`
	MaxMemoryMB int64         `default:"1024" help:"The most memory that a request may ask for, in MiB."`

	CompileTime     time.Duration `default:"30s" help:"CPU time of a compiler."`
	CompileMemoryMB int64         `default:"1024" help:"Memory of a compiler, in MiB."`

	OutputMB  int64 `default:"10" help:"Output of a run, in MiB. A test may always print twice its expected output."`
	DiskMB    int64 `default:"64" help:"What a program may write to its work folder, in MiB."`
	Processes int   `default:"32" help:"Processes and threads of a program, beyond its runtime's own."`
}

// Validate is called by the command line's parser.
func (j Judging) Validate() error {
	if err := mustBePositive(j.Limits); err != nil {
		return err
	}
	if j.MinTime > j.MaxTime || j.MinMemoryMB > j.MaxMemoryMB {
		return errors.New("--min-time and --min-memory-mb cannot be above --max-time and --max-memory-mb")
	}
	return j.Machine.Validate()
}

// Validate is called by the command line's parser.
func (m Machine) Validate() error {
	if m.JudgeThreads < 0 {
		return errors.New("--judge-threads cannot be negative")
	}
	return nil
}

// Settings puts the settings as the judge takes them.
func (j Judging) Settings() judge.Settings {
	return judge.Settings{
		Threads:    cmp.Or(j.JudgeThreads, runtime.GOMAXPROCS(0)),
		SourceSize: j.SourceKB << 10, SourceFiles: j.SourceFiles,
		Run:       problems.Limits{Time: j.RunTime, Memory: j.RunMemoryMB << 20, Output: j.OutputMB << 20},
		InputWait: j.InputWait,
		Test:      problems.Limits{Time: j.TestTime, Memory: j.TestMemoryMB << 20, Output: j.OutputMB << 20},
		Floor:     problems.Limits{Time: j.MinTime, Memory: j.MinMemoryMB << 20},
		Ceiling:   problems.Limits{Time: j.MaxTime, Memory: j.MaxMemoryMB << 20},
		Disk:      j.DiskMB << 20, Processes: j.Processes, CheckerTime: j.CheckerTime,
	}
}
