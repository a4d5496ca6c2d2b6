package language

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// What a compiler may use, beyond the time and memory that the operator sets.
const (
	compilerDisk      = 512 << 20
	compilerOutput    = 16 << 20
	compilerProcesses = 256
	compilerWallRatio = 10 // a compiler never waits, so only a very busy machine gets this far
)

// A compilation is what a compiler left.
type compilation struct {
	failed    bool
	output    string
	artifacts []sandbox.File
	cpu       time.Duration
}

// compile prepares a program of a language that runs only natively.
func (p *Program) compile(ctx context.Context, flags []string) error {
	l := p.Language
	if err := p.builder.nativeAvailable(l); err != nil {
		return err
	}
	p.engines = []verdict.Engine{verdict.Native}
	if l.compileTemplate() == "" {
		return nil
	}
	values := bindings{p.sources, p.class, p.builder.options.CompileMemory >> 20}
	spec := sandbox.Spec{Args: expand(l.compileTemplate(), values), Env: l.Env, Toolchain: l.Toolchain, Collect: l.Artifacts}
	if len(spec.Collect) == 0 {
		spec.Collect = []string{executableName()}
	}
	var quick shortcut
	if run := expand(l.runTemplate(), values); isProgram(spec.Args, "javac") && isProgram(run, "java") {
		quick, p.quickStart = p.jvmShortcuts(ctx, spec.Args, run)
	}
	spec.Args = append(spec.Args, flags...)

	made, err := p.cached(ctx, verdict.Native, spec, func(spec sandbox.Spec) (compilation, error) {
		if len(flags) == 0 {
			if made, ok := p.compileWarm(ctx); ok {
				return made, nil
			}
		}
		if isProgram(spec.Args, "gcc") || isProgram(spec.Args, "g++") {
			quick = p.gccShortcut(ctx, spec.Args)
		}
		made, err := p.runCompiler(ctx, verdict.Native, quick.apply(spec))
		// A message about the shortcut is not the student's business, and may not be the student's fault.
		if err == nil && quick.folder != "" && (strings.Contains(made.output, quick.folder) || strings.Contains(made.output, "internal compiler error")) {
			return p.runCompiler(ctx, verdict.Native, spec)
		}
		return made, err
	})
	p.CompileOutput, p.artifacts = made.output, made.artifacts
	// A problem's driver is none of the running program's business.
	if !strings.Contains(l.runTemplate(), "{src}") {
		p.files = slices.DeleteFunc(p.files, func(file sandbox.File) bool { return l.IsSource(file.Name) })
	}
	return err
}

// cached returns what compile makes of spec with the program's files, and calls it only if that is not known.
func (p *Program) cached(ctx context.Context, engine verdict.Engine, spec sandbox.Spec, compile func(sandbox.Spec) (compilation, error)) (compilation, error) {
	b := p.builder
	spec.Files, spec.Limits = p.files, b.compilerLimits()
	k, err := b.cacheKey(engine, spec)
	if err != nil {
		return compilation{}, err
	}
	made, err := b.cache.get(ctx, k, func() (compilation, error) {
		if engine == verdict.Wasm {
			return compile(spec)
		}
		if made, ok := b.recall(k); ok {
			return made, nil
		}
		made, err := compile(spec)
		if err == nil && !made.failed && made.cpu > slowCompilation {
			b.keep(k, made)
		}
		return made, err
	})
	if made.failed {
		return compilation{}, &CompileError{Output: made.output}
	}
	return made, err
}

func (p *Program) runCompiler(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (compilation, error) {
	var output Excerpt
	spec.Stdout, spec.Stderr = &output, &output
	result, err := p.builder.run(ctx, engine, spec)
	switch {
	case err != nil:
		return compilation{}, fmt.Errorf("running the %s compiler: %w", p.Language.Name, err)
	case result.Stop == sandbox.Cancelled:
		return compilation{}, context.Canceled
	case result.Stop != sandbox.Exited:
		// This is returned as an error so that it is not cached: another try may do better.
		return compilation{}, &CompileError{Output: fmt.Sprintf("%sThe compiler was stopped: %s.\n", output.Note(), result.Stop)}
	}
	return compilation{failed: result.ExitCode != 0, output: output.Note(), artifacts: result.Files, cpu: result.CPU}, nil
}

func (b *Builder) compilerLimits() sandbox.Limits {
	return sandbox.Limits{
		CPU: b.options.CompileTime, Wall: b.options.CompileTime * compilerWallRatio, Memory: b.options.CompileMemory,
		Output: compilerOutput, Disk: compilerDisk, Processes: compilerProcesses,
	}
}
