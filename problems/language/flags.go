package language

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The flags that a program's author may add change only the dialect, the code and the warnings.
// None names a program, a plug-in, a file of options or an output, or reaches past the compiler to its tools.
// One that takes the next argument as its value is written with a space.
var (
	gccFlag = anyOf(
		`-O([0-3sgz]|fast)?`, `-g[0-3]?`, `--?std=[a-z0-9+]+`, `-ansi`, `-pedantic(-errors)?`, `-w`, `-W[a-z][a-z0-9+=-]+`,
		`-[DU] ?[A-Za-z_]\w*(=[\w.+-]*)?`, `-I ?(\.|(\./)?\w[\w-]*(/\w[\w-]*)*)/?`,
		`-l(m|pthread|rt|stdc\+\+)`, `-pthread`, `-static`, `-s`, `-pipe`, `-march=native`, `-m(avx2?|bmi2?|popcnt|sse[2-4](\.[12])?)`,
		`-f(no-)?(asm|builtin|exceptions|fast-math|omit-frame-pointer|permissive|rtti|signed-char|stack-protector(-all|-strong)?|`+
			`strict-aliasing|trapv|unroll-loops|unsigned-char|wrapv)`,
		`-fdiagnostics-color(=[a-z]+)?`, `-fmax-errors=\d+`,
	)
	javacFlag = anyOf(
		`-g(:[a-z,]+)?`, `-nowarn`, `-Werror`, `-deprecation`, `-parameters`, `-Xlint(:[a-z,-]+)?`,
		`-encoding (?i:utf-?8)`, `(--release|--?source|--?target)[ =][\d.]+`,
	)
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)$`)
}

// Compiled reports whether the language has a compiler.
func (l Language) Compiled() bool {
	return l.Guest == "" && l.compileTemplate() != ""
}

// LikeGCC reports whether the language's compiler takes gcc's flags.
func (l Language) LikeGCC() bool {
	return l.compilesWith("gcc", "g++", "clang", "clang++")
}

func (l Language) compilesWith(programs ...string) bool {
	command := []string{hostProgram(l.compileTemplate())}
	return l.Compiled() && slices.ContainsFunc(programs, func(name string) bool { return isProgram(command, name) })
}

// CheckFlags reports the first of flags that a program's author may not give the language's compiler.
func (l Language) CheckFlags(flags []string) error {
	var allowed *regexp.Regexp
	var examples string
	switch {
	case len(flags) == 0:
		return nil
	case l.LikeGCC():
		allowed, examples = gccFlag, "-O2, -std=, -Wall, -DNAME and -lm"
	case l.compilesWith("javac"):
		allowed, examples = javacFlag, "-g, -Xlint, -Werror and --release"
	default:
		return fmt.Errorf("%s takes no compiler options", l.Name)
	}
	for i := 0; i < len(flags); i++ {
		switch {
		case allowed.MatchString(flags[i]):
		case i+1 < len(flags) && allowed.MatchString(flags[i]+" "+flags[i+1]):
			i++
		default:
			return fmt.Errorf("the compiler option %.60q is not allowed: %s takes ones such as %s", flags[i], l.Name, examples)
		}
	}
	return nil
}
