package language

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// BytecodeExtension ends the names of the files that a guest takes for its own compiled code.
const BytecodeExtension = ".bytecode"

// A compilation is what a compiler left.
type compilation struct {
	failed    bool
	output    string
	artifacts []sandbox.File
}

// compile prepares a program of a language that runs only natively.
func (p *Program) compile(ctx context.Context) error {
	l := p.Language
	if err := p.builder.nativeAvailable(l); err != nil {
		return err
	}
	p.engines = []verdict.Engine{verdict.Native}
	if l.compileTemplate() == "" {
		return nil
	}
	artifacts := l.Artifacts
	if len(artifacts) == 0 {
		artifacts = []string{executableName()}
	}
	args := expand(l.compileTemplate(), bindings{p.sources, p.class, p.builder.options.CompileMemory >> 20})
	spec := sandbox.Spec{Args: args, Env: l.Env, Toolchain: l.Toolchain, Collect: artifacts}
	if err := p.build(ctx, verdict.Native, spec); err != nil {
		return err
	}
	// A problem's driver is none of the running program's business.
	if !strings.Contains(l.runTemplate(), "{src}") {
		p.files = slices.DeleteFunc(p.files, func(file sandbox.File) bool { return l.IsSource(file.Name) })
	}
	return nil
}

// checkSyntax prepares a program of a language that has a guest.
func (p *Program) checkSyntax(ctx context.Context, pinned verdict.Engine) error {
	if pinned == verdict.Native {
		p.engines = []verdict.Engine{verdict.Native}
		return p.checkOnHost(ctx)
	}
	p.engines = []verdict.Engine{verdict.Wasm, verdict.Native}
	args := append([]string{p.Language.Guest, "--compile"}, operands(p.sources)...)
	err := p.build(ctx, verdict.Wasm, sandbox.Spec{Args: args, Collect: []string{"*" + BytecodeExtension}})
	if pinned == verdict.Wasm {
		p.engines = p.engines[:1]
		return err
	}
	// The host's interpreter may know syntax that the guest does not.
	if _, refused := errors.AsType[*CompileError](err); refused && p.checkOnHost(ctx) == nil {
		p.engines = p.engines[1:]
		return nil
	}
	return err
}

func (p *Program) checkOnHost(ctx context.Context) error {
	l := p.Language
	host, err := p.builder.Interpreter(l)
	if err != nil {
		return err
	}
	args := slices.Concat([]string{host.Path}, hostScripts[l.Guest].check, operands(p.sources))
	_, err = p.runCompiler(ctx, verdict.Native, host.adapt(sandbox.Spec{Args: args, Env: l.Env, Toolchain: l.Toolchain}))
	return err
}

// build runs the compiler that spec names and keeps what it made.
func (p *Program) build(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) error {
	made, err := p.runCompiler(ctx, engine, spec)
	p.CompileOutput, p.artifacts = made.output, made.artifacts
	return err
}

func (p *Program) runCompiler(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (compilation, error) {
	spec.Files, spec.Limits = p.files, p.builder.compilerLimits()
	key, err := cacheKey(engine, spec)
	if err != nil {
		return compilation{}, err
	}
	made, err := p.builder.cache.get(ctx, key, func() (compilation, error) {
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
		return compilation{failed: result.ExitCode != 0, output: output.Note(), artifacts: result.Files}, nil
	})
	if made.failed {
		return compilation{}, &CompileError{Output: made.output}
	}
	return made, err
}

func (b *Builder) compilerLimits() sandbox.Limits {
	return sandbox.Limits{
		CPU: b.options.CompileTime, Wall: b.options.CompileTime * compilerWallRatio, Memory: b.options.CompileMemory,
		Output: compilerOutput, Disk: compilerDisk, Processes: compilerProcesses,
	}
}
