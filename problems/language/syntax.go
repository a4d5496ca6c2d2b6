package language

import (
	"context"
	"errors"
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// BytecodeExtension ends the names of the files that a guest takes for its own compiled code.
const BytecodeExtension = ".bytecode"

// checkSyntax prepares a program of a language that has a guest.
func (p *Program) checkSyntax(ctx context.Context, pinned verdict.Engine) error {
	if pinned == verdict.Native {
		p.engines = []verdict.Engine{verdict.Native}
		return p.checkOnHost(ctx)
	}
	p.engines = []verdict.Engine{verdict.Wasm, verdict.Native}
	made, err := p.check(ctx, verdict.Wasm, sandbox.Spec{
		Args:    append([]string{p.Language.Guest, "--compile"}, operands(p.sources)...),
		Collect: []string{"*" + BytecodeExtension},
	})
	p.CompileOutput, p.artifacts = made.output, made.artifacts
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
	_, err = p.check(ctx, verdict.Native, host.adapt(sandbox.Spec{Args: args, Env: l.Env, Toolchain: l.Toolchain}))
	return err
}

func (p *Program) check(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (compilation, error) {
	return p.cached(ctx, engine, spec, func(spec sandbox.Spec) (compilation, error) { return p.runCompiler(ctx, engine, spec) })
}
