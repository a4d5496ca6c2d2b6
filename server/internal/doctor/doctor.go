// Package doctor tries each language for real, through the same judge that students get.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

// A probe is a program that doubles the number it reads, with the Debian package that runs it natively.
type probe struct {
	code, debian string
}

var probes = map[string]probe{
	"python":     {`print(int(input()) * 2)`, "python3"},
	"javascript": {`console.log(require("fs").readFileSync(0, "utf8") * 2)`, "nodejs"},
	"c":          {"#include <stdio.h>\n" + `int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", n * 2) < 0; }`, "gcc libc6-dev"},
	"cpp":        {"#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n * 2; }", "g++"},
	"java": {`class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() * 2); } }`,
		"default-jdk-headless"},
}

// Languages tries every language that Tryout ships on each engine that it may run on.
func Languages(ctx context.Context, e *engines.Engines) iter.Seq[engines.Check] {
	return func(yield func(engines.Check) bool) {
		for _, l := range e.Judge.Builder().Catalog().All() {
			if l.Guest != "" && !yield(tryGuest(ctx, e, l)) {
				return
			}
			if !yield(tryNatively(ctx, e, l)) {
				return
			}
		}
	}
}

func tryGuest(ctx context.Context, e *engines.Engines, l language.Language) engines.Check {
	if asset, missing := unbuiltGuest(l.Guest); missing {
		return unbuilt(l.Name, asset)
	}
	return try(ctx, e.Judge, l, verdict.Wasm)
}

func tryNatively(ctx context.Context, e *engines.Engines, l language.Language) engines.Check {
	check := try(ctx, e.Judge, l, verdict.Native)
	if _, err := e.NativeMode(); err != nil {
		check.Detail = "needs the native sandbox"
	} else if check.Fix = "install " + l.Name + " and put it on PATH"; runtime.GOOS == "linux" {
		check.Fix += " (Debian, Ubuntu: sudo apt-get install " + probes[l.ID].debian + ")"
	}
	if l.Guest == "" {
		return check
	}
	check.Name, check.Optional = l.Name+" fallback", true
	if host, err := e.Judge.Builder().Interpreter(l); err == nil && check.OK {
		check.Detail = fmt.Sprintf("%s, version %s", host.Path, host.Version)
	} else {
		check.Detail += fmt.Sprintf("; without it, time limits are multiplied by %g", l.GuestFactor)
	}
	return check
}

func try(ctx context.Context, j *judge.Judge, l language.Language, engine verdict.Engine) engines.Check {
	v := j.Run(ctx, judge.Job{
		Language: l.ID,
		Files:    []sandbox.File{{Content: sandbox.Text(probes[l.ID].code)}},
		Problem:  &problems.Problem{Engine: engine, Tests: []problems.Test{{Name: "1", Input: sandbox.Text("21\n"), Expected: sandbox.Text("42\n")}}},
	})
	check := engines.Check{Name: l.Name, OK: v.Status == verdict.Accepted, Detail: "runs on the " + string(engine) + " engine"}
	if !check.OK {
		cause := cmp.Or(v.CompileOutput, v.Message)
		for _, c := range v.Cases {
			cause = c.Message + " " + c.Stderr
		}
		check.Detail, _, _ = strings.Cut(strings.TrimSpace(cause), " (run `tryout doctor`")
	}
	return check
}
