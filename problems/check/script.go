package check

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// A harness calls the author's script and writes what came of it to returnFile, apart from all that is printed.
//
//go:embed harness/tryout_harness.js harness/tryout_harness.py
var harnesses embed.FS

const returnFile = "test.returned"

// syntaxErrorLine finds the line in a compiler's message, in Python's wording or Node's.
var syntaxErrorLine = regexp.MustCompile(`checker\.(?:py", line |js:)(\d+)`)

// A ScriptError is a fault in the source of a script checker.
type ScriptError struct {
	Line    int // from 1; 0 if it is not known
	Problem string
}

func (e *ScriptError) Error() string {
	if e.Line == 0 {
		return "the checker failed: " + e.Problem
	}
	return fmt.Sprintf("the checker failed at line %d: %s", e.Line, e.Problem)
}

// A script is check(stdin, stdout, answer) in Python or JavaScript, or a NoldOJ function body.
type script struct {
	built *language.Program
	time  time.Duration
}

func compileScript(ctx context.Context, builder *language.Builder, source problems.Program) (Checker, error) {
	l, err := builder.Catalog().Find(source.Language)
	if err != nil {
		return nil, fmt.Errorf("the checker: %w", err)
	}
	harnessed, err := harness(l, source)
	if err != nil {
		return nil, err
	}
	built, err := builder.Build(ctx, harnessed)
	if refusal, ok := errors.AsType[*language.CompileError](err); ok {
		failure := &ScriptError{Problem: joinLines(refusal.Output)}
		if match := syntaxErrorLine.FindStringSubmatch(refusal.Output); match != nil {
			failure.Line, _ = strconv.Atoi(match[1])
		}
		return nil, failure
	}
	if err != nil {
		return nil, buildFailure("checker", err)
	}
	return &script{built: built, time: cmp.Or(source.Time, programTime)}, nil
}

// harness makes the harness the entry, and gives the author's entry the name that the harness loads.
func harness(l language.Language, source problems.Program) (language.Source, error) {
	extension, ok := map[string]string{language.Python: ".py", language.JavaScript: ".js"}[l.ID]
	if !ok {
		return language.Source{}, fmt.Errorf("a checker in %s needs a protocol: kattis or testlib", l.Name)
	}
	files, entry := l.Named(source.Files), source.Entry
	if entry == "" {
		entry, _ = l.Entry(files)
	}
	i := slices.IndexFunc(files, func(file sandbox.File) bool { return file.Name == entry })
	if i < 0 {
		return language.Source{}, fmt.Errorf("the checker has no %s source to start from", l.Name)
	}
	files[i].Name = "checker" + extension

	name := "tryout_harness" + extension
	text, err := harnesses.ReadFile("harness/" + name)
	files = language.Overlay(files, sandbox.File{Name: name, Content: sandbox.Bytes(text)})
	return language.Source{Language: l.ID, Files: files, Entry: name, Engine: verdict.Wasm}, err
}

func (s *script) Check(ctx context.Context, attempt Attempt) (Judgement, error) {
	var printed language.Excerpt
	result, err := s.built.Run(ctx, verdict.Wasm, sandbox.Spec{
		Args: []string{inputFile, outputFile, answerFile, returnFile},
		Files: []sandbox.File{
			{Name: inputFile, Content: attempt.Input},
			{Name: outputFile, Content: attempt.Output},
			{Name: answerFile, Content: attempt.Expected},
		},
		Stdout: &printed, Stderr: &printed, Collect: []string{returnFile},
		Limits: limitsFor(s.built.Language, verdict.Wasm, s.time),
	})
	if err != nil {
		return Judgement{}, fmt.Errorf("running the checker: %w", err)
	}
	var judgement Judgement
	if err = stopFailure(ctx, "checker", result); err == nil {
		judgement, err = readReturn(collectedBlob(result, returnFile))
	}
	if err != nil && overwhelmed(result, attempt) {
		return tooLong(attempt, err), nil
	}
	judgement.JudgeMessage = joinLines(printed.Note(), judgement.JudgeMessage)
	return judgement, err
}
