//go:build soak

package main

import (
	"fmt"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// A temper is a way for a program to behave, in each language that has one. The runaways all end by themselves
// within seconds, holding at most 400 MB, so that they harm nothing if a limit fails.
type temper struct {
	want                        verdict.Status
	python, javaScript, c, java string
}

var tempers = map[string]temper{
	"wrong": {verdict.WrongAnswer, `print(-1)`, `console.log(-1)`, `puts("-1");`, `System.out.println(-1);`},
	"crash": {verdict.RuntimeError, `1 / 0`, `null.x`, `abort();`, `throw new Error();`},
	"typo":  {verdict.CompileError, `print(`, `let (`, `int (;`, `int (;`},
	"spin": {
		verdict.TimeLimitExceeded, "import time\nwhile time.process_time() < 20: pass", `for (const t = Date.now(); Date.now() - t < 60e3;);`,
		`while (clock() < 20 * CLOCKS_PER_SEC);`, `for (long t = System.nanoTime(); System.nanoTime() - t < 60e9;);`,
	},
	"sleep": {verdict.TimeLimitExceeded, `import time; time.sleep(60)`, `setTimeout(() => {}, 60e3)`, `sleep(60);`, `Thread.sleep(60000);`},
	"hoard": {
		verdict.MemoryLimitExceeded, `kept = [b"x" * (1 << 20) for _ in range(400)]`,
		`const kept = []; for (let i = 0; i < 400; i++) kept.push(new Uint8Array(1 << 20).fill(1))`,
		`volatile char *p = (char *)malloc(400 << 20); for (int i = 0; i < 400 << 20; i += 4096) p[i] = 1;`,
		`byte[][] kept = new byte[400][1 << 20]; System.out.println(kept.length);`,
	},
	"flood": {
		verdict.OutputLimitExceeded, `for _ in range(400): print("x" * 50000)`, `for (let i = 0; i < 400; i++) console.log("x".repeat(50000))`,
		`for (int i = 0; i < 400; i++) printf("%50000d", i);`, `for (int i = 0; i < 400; i++) System.out.println("x".repeat(50000));`,
	},
}

// in returns a program of this temper in the language of p.
func (t temper) in(p program) program {
	const inC = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) { %s }"
	p.code = map[string]string{
		python.language: t.python, javaScript.language: t.javaScript,
		c.language: fmt.Sprintf(inC, t.c), cpp.language: fmt.Sprintf(inC, t.c),
		java.language: fmt.Sprintf("public class Main { public static void main(String[] args) throws Exception { %s } }", t.java),
	}[p.language]
	return p.varied()
}
