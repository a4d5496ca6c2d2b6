package language

import (
	"context"
	"errors"
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// ErrPinned is why a program that is pinned to one engine cannot use the other.
var ErrPinned = errors.New("the problem is pinned to one engine")

// A Program is ready to run, any number of times and at once.
type Program struct {
	Language Language
	// CompileOutput holds the compiler's warnings.
	CompileOutput string

	builder *Builder
	layout
	artifacts  []sandbox.File
	engines    []verdict.Engine
	quickStart shortcut
	traced     bool
}

// Engines lists where the program may run, the preferred engine first. Host says whether a second one works.
func (p *Program) Engines() []verdict.Engine {
	return p.engines
}

// Entry returns the source that the program starts from.
func (p *Program) Entry() sandbox.File {
	return *p.file(p.sources[0])
}

// Files returns the program's own files, which the caller must not change.
func (p *Program) Files() []sandbox.File {
	return p.files
}

// Host returns the host's interpreter if it can run this program after the guest has, or else the reason.
func (p *Program) Host(ctx context.Context) (Interpreter, error) {
	if len(p.engines) < 2 {
		return Interpreter{}, ErrPinned
	}
	host, err := p.builder.Interpreter(p.Language)
	if err != nil || !host.Older {
		return host, err
	}
	err = p.checkOnHost(ctx)
	if _, refused := errors.AsType[*CompileError](err); refused {
		err = errors.New("this machine's " + p.Language.Name + " " + host.Version + " is too old for the program's syntax")
	}
	return host, err
}

// Run runs the program once. The Spec's Args follow the program's own,
// and its Files join the program's, each in place of any with the same name.
func (p *Program) Run(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (sandbox.Result, error) {
	l := p.Language
	files := p.files
	// Bytecode is of use only to the guest, and only for the sources that it was made from.
	if l.Guest == "" || (engine == verdict.Wasm && !p.traced && !slices.ContainsFunc(spec.Files, p.replacesSource)) {
		files = Overlay(files, p.artifacts...)
	}
	spec.Files = Overlay(files, spec.Files...)
	if engine == verdict.Wasm {
		spec.Args = append(p.launch([]string{l.Guest, operand(p.sources[0])}), spec.Args...)
		return p.builder.run(ctx, engine, spec)
	}

	spec.Args = append(p.launch(expand(l.runTemplate(), bindings{p.sources[:1], p.class, spec.Limits.Memory >> 20})), spec.Args...)
	spec.Env, spec.Toolchain = slices.Concat(l.Env, spec.Env), l.Toolchain
	spec.Limits.Processes += l.RuntimeThreads
	spec.Limits.Memory += int64(l.RuntimeMemoryMB) << 20
	if l.Guest != "" {
		host, err := p.builder.Interpreter(l)
		if err != nil {
			return sandbox.Result{}, err
		}
		spec = host.adapt(p.withModules(spec))
	}
	return p.builder.run(ctx, engine, p.quickStart.apply(spec))
}

func (p *Program) replacesSource(file sandbox.File) bool {
	return slices.Contains(p.sources, file.Name)
}

func (b *Builder) run(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (sandbox.Result, error) {
	if engine == verdict.Wasm {
		return b.options.Wasm.Run(ctx, spec)
	}
	runner, err := b.options.Native()
	if err != nil {
		return sandbox.Result{}, err
	}
	return runner.Run(ctx, spec)
}
