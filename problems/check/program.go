package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// Compile prepares a checker. The Builder's cache makes this cheap for one that it has seen.
func Compile(ctx context.Context, builder *language.Builder, source problems.Program) (Checker, error) {
	if err := validateProgram(source); err != nil {
		return nil, fmt.Errorf("the checker %w", err)
	}
	if source.Protocol == problems.Script {
		return compileScript(ctx, builder, source)
	}
	built, err := compileProgram(ctx, builder, "checker", source)
	if err != nil {
		return nil, err
	}
	return built, nil
}

// A protocol is a way to call a program and to read its answer.
type protocol interface {
	// checking and interacting give the arguments and files of a run.
	checking(attempt Attempt) sandbox.Spec
	interacting(attempt Attempt) sandbox.Spec
	// read interprets a run that has exited. Its error is the rest of a sentence about the program.
	read(result sandbox.Result, printed string) (Judgement, error)
}

// A program is a checker or an interactor that speaks another judge's protocol.
type program struct {
	role     string
	built    *language.Program
	protocol protocol
	time     time.Duration
}

func compileProgram(ctx context.Context, builder *language.Builder, role string, source problems.Program) (*program, error) {
	files, usesTestlib, err := withTestlib(builder, source.Files)
	if err != nil {
		return nil, fmt.Errorf("the %s: %w", role, err)
	}
	built, err := builder.Build(ctx, language.Source{Language: source.Language, Files: files, Entry: source.Entry})
	if err != nil {
		return nil, buildFailure(role, err)
	}
	p := &program{role: role, built: built, protocol: kattisProtocol{}, time: cmp.Or(source.Time, programTime)}
	if source.Protocol == problems.Testlib {
		p.protocol = testlibProtocol{reports: usesTestlib, relativePoints: source.RelativePoints}
	}
	return p, nil
}

func buildFailure(role string, err error) error {
	if _, refused := errors.AsType[*language.CompileError](err); refused {
		return fmt.Errorf("the %s %w", role, err)
	}
	return fmt.Errorf("building the %s: %w", role, err)
}

// Check asks the host's interpreter about what a guest could not judge, as the judge does for students.
func (p *program) Check(ctx context.Context, attempt Attempt) (Judgement, error) {
	spec := p.protocol.checking(attempt)
	engines := p.built.Engines()
	judgement, result, err := p.run(ctx, engines[0], spec)
	if (err != nil || result.Lacks != "") && len(engines) > 1 && ctx.Err() == nil {
		if _, unusable := p.built.Host(ctx); unusable == nil {
			judgement, result, err = p.run(ctx, engines[1], spec)
		}
	}
	if err != nil && overwhelmed(result, attempt) {
		return tooLong(attempt, err), nil
	}
	return judgement, err
}

func (p *program) run(ctx context.Context, engine verdict.Engine, spec sandbox.Spec) (Judgement, sandbox.Result, error) {
	var printed language.Excerpt
	spec.Stderr = &printed
	if spec.Stdout == nil {
		spec.Stdout = &printed
	}
	spec.Limits = limitsFor(p.built.Language, engine, max(p.time, spec.Limits.Wall))
	result, err := p.built.Run(ctx, engine, spec)
	if err != nil {
		return Judgement{}, result, fmt.Errorf("running the %s: %w", p.role, err)
	}
	if err := stopFailure(ctx, p.role, result); err != nil {
		return Judgement{JudgeMessage: printed.Note()}, result, err
	}
	judgement, err := p.protocol.read(result, printed.Note())
	if err != nil {
		return Judgement{JudgeMessage: judgement.JudgeMessage}, result, fmt.Errorf("the %s %w", p.role, err)
	}
	return judgement, result, nil
}
