package language_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

var limits = sandbox.Limits{CPU: 10 * time.Second, Wall: time.Minute, Memory: 64 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 1}

func TestShortcutsChangeNoResult(t *testing.T) {
	for _, tc := range []struct{ language, made, good, bad, complaint string }{
		{
			"cpp", "precompiled.h.gch",
			"#pragma GCC optimize(\"O3\")\n#include <iostream>\nint main() { std::cout << %d; }",
			"#pragma GCC optimize(\"O3\")\n#include <iostream>\nstruct S {}; int main() { std::vector<int> v; std::cout << S(); }", "is not a member",
		},
		{
			"java", "classes.jsa",
			"class Training { public static void main(String[] a) { System.out.print(%d); } }",
			"class Main { Training t; }", "cannot find symbol",
		},
	} {
		t.Run(tc.language, func(t *testing.T) {
			t.Parallel()
			options := languagetest.Options(t)
			options.CacheDir = t.TempDir()
			builder := language.NewBuilder(options)
			build := func(code string) (*language.Program, error) {
				return builder.Build(t.Context(), language.Source{Language: tc.language, Files: []sandbox.File{{Content: sandbox.Text(code)}}})
			}
			for round := range 3 {
				program, err := build(fmt.Sprintf(tc.good, round))
				if err != nil {
					t.Fatal(err)
				}
				var output language.Excerpt
				result, err := program.Run(t.Context(), verdict.Native, sandbox.Spec{Stdout: &output, Stderr: &output, Limits: limits})
				if err != nil || !result.Succeeded() || output.Text() != fmt.Sprint(round) || program.CompileOutput != "" {
					t.Fatalf("round %d: %+v, %v, printed %q after %q", round, result, err, output.Text(), program.CompileOutput)
				}
				if made, _ := filepath.Glob(filepath.Join(options.CacheDir, "*", "*", tc.made)); (len(made) > 0) != (round > 0) {
					t.Fatalf("round %d made %q", round, made)
				}
			}
			_, err := build(tc.bad)
			if refused, ok := errors.AsType[*language.CompileError](err); !ok || !strings.Contains(refused.Output, tc.complaint) || strings.Contains(refused.Output, options.CacheDir) {
				t.Errorf("got %.2000v", err)
			}
		})
	}
}

func TestTheWarmJavaCompilerAgreesWithJavac(t *testing.T) {
	t.Parallel()
	cold, warm := languagetest.Builder(t), languagetest.Builder(t)
	warm.StayResident()
	for _, code := range []string{
		`package a.b; public class Задача { record P(int x) {} public static void main(String[] a) { System.out.print("é" + new P(1)); } }`,
		`class Main { a.b.Задача left; int n = "x"; }`, // nothing is left of the program before
		`class Main { public static void main(String[] a) { new java.util.ArrayList().add(1); System.out.print(2); } }`,
		"class Main { String s = \"\xff\"; }",
	} {
		var seen []string
		for _, builder := range []*language.Builder{cold, warm} {
			program, err := builder.Build(t.Context(), language.Source{Language: "java", Files: []sandbox.File{{Content: sandbox.Text(code)}}})
			var output language.Excerpt
			if err == nil {
				_, err = program.Run(t.Context(), verdict.Native, sandbox.Spec{Stdout: &output, Stderr: &output, Limits: limits})
			}
			seen = append(seen, fmt.Sprint(err, program.CompileOutput, output.Text()))
		}
		if seen[0] != seen[1] {
			t.Errorf("javac: %s\nwarm: %s", seen[0], seen[1])
		}
	}
}
