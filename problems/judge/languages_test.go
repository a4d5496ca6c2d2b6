package judge_test

import (
	"testing"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/verdict"
)

// Each program does what its input says: answer, exit with an error, loop after printing, or outgrow its memory.
var obedient = map[string]string{
	"python": `
order = input()
print("é", order)
if order == "fail": raise ValueError
while order == "loop": pass
hoard = []
while order == "grow": hoard.append([0] * 100000)
if order == "huge": bytearray(1500_000_000)`,
	"javascript": `
const order = require("fs").readFileSync(0, "utf8").trim();
console.log("é", order);
if (order === "fail") throw new Error("no");
while (order === "loop");
const hoard = [];
while (order === "grow") hoard.push(new Array(100000).fill(0));
if (order === "huge") new Uint8Array(1500000000).fill(1);`,
	"c": `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile kept;
int main(void) {
  char order[9];
  if (scanf("%8s", order) != 1) return 2;
  printf("é %s\n", order);
  fflush(stdout);
  if (order[0] == 'f') return (int)cbrt(order[1]);
  while (order[0] == 'l') kept = 0;
  while (order[0] == 'g') memset(kept = malloc(1 << 20), 1, 1 << 20);
  if (order[0] == 'h') memset(kept = malloc(1500000000), 1, 1500000000);
}`,
	"cpp": `#include <iostream>
#include <vector>
int main() {
  std::string order;
  std::cin >> order;
  std::cout << "é " << order << std::endl;
  if (order == "fail") throw 1;
  for (volatile bool loop = order == "loop"; loop;);
  std::vector<std::vector<char>> hoard;
  while (order == "grow") hoard.emplace_back(1 << 20, 1);
  if (order == "huge") hoard.emplace_back(1ULL << 45, 1);
  return hoard.size();
}`,
	"java": `import java.util.*;
public class Obedient {
  public static void main(String[] args) {
    String order = new Scanner(System.in).next();
    System.out.println("é " + order);
    if (order.equals("fail")) throw new IllegalStateException();
    while (order.equals("loop"));
    List<long[]> hoard = new ArrayList<>();
    while (order.equals("grow")) hoard.add(new long[100000]);
    if (order.equals("huge")) hoard.add(new long[200000000]);
  }
}`,
}

func TestEveryLanguageGetsEveryVerdict(t *testing.T) {
	j := judgetest.New(t)
	for id, code := range obedient {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			p := pairs(problems.Stdin, "right\n", "é right  \r\n\r\n", "wrong\n", "other\n", "fail\n", "", "loop\n", "", "grow\n", "", "huge\n", "")
			p.Limits.Memory, p.Tests[3].Limits.Time = 64<<20, 500*time.Millisecond
			v := j.Run(t.Context(), against(p, program(id, code)))
			expect(t, v, "AC WA RE TLE MLE MLE")
			if v.Status != verdict.WrongAnswer || v.Passed != 1 || v.Total != 6 {
				t.Errorf("%+v", v)
			}
			contains(t, v.Cases[3].Stdout, "é loop")
			contains(t, v.Cases[1].Expected, "other")

			v = j.Run(t.Context(), against(p, program(id, code+"\n) (")))
			if v.Status != verdict.CompileError || v.CompileOutput == "" {
				t.Errorf("a syntax error gave %+v", v)
			}
		})
	}
}

func TestProgramsOfSeveralFiles(t *testing.T) {
	j := judgetest.New(t)
	for name, job := range map[string]judge.Job{
		"python":    program("py", "lib/two.py", "N = 2", "MAIN.py", "from lib.two import N\nprint(N)"),
		"commonjs":  program("js", "first.js", `console.log(require("./two"))`, "two.js", "module.exports = 2"),
		"modules":   program("js", "main.js", `import two from "./two.mjs"; console.log(two)`, "two.mjs", "export default 2"),
		"c":         program("c", "-main.c", "#include \"two.h\"\nint main(void) { two(); }", "two.h", "void two(void);", "two.c", "#include <stdio.h>\nvoid two(void) { puts(\"2\"); }"),
		"uppercase": program("cpp", "A.CPP", "#include <cstdio>\nint main() { std::puts(\"2\"); }"),
		"java": program("java", "Two.java", "\uFEFFpackage app; public class Two { static int n = 2; }\r\n",
			"Other.java", "package app; public class Start { public static void main(String[] a) { System.out.println(Two.n); } }"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, j.Run(t.Context(), against(pairs(problems.Stdin, "", "2"), job)), "AC")
		})
	}
}

func TestASyntaxErrorInAnyFileIsCE(t *testing.T) {
	j := judgetest.New(t)
	for _, job := range []judge.Job{
		program("python", "main.py", "import other", "other.py", "def ("),
		program("javascript", "main.js", `require("./other")`, "other.js", "let ("),
		program("javascript", "other.js", `import fs from "fs"; let (`),
	} {
		v := j.Run(t.Context(), job)
		if v.Status != verdict.CompileError {
			t.Errorf("%+v", v)
		}
		contains(t, v.CompileOutput, "other.")
	}
}

func TestADriverCallsTheStudentsCode(t *testing.T) {
	j := judgetest.New(t)
	for id, parts := range map[string][3]string{
		"c":      {"main.c", "#include <stdio.h>\nint two(void);\nint main(void) { printf(\"%d\", two()); }", "int two(void) { return 2; }"},
		"java":   {"Main.java", "public class Main { public static void main(String[] a) { System.out.print(Two.get()); } }", "public class Two { static int get() { return 2; } }"},
		"python": {"grader.py", "from solution import two\nprint(two())", "def two(): return int(open('data.txt').read())"},
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			p := pairs(problems.Stdin, "", "2")
			p.Supplied = []problems.Supplied{
				{File: files(parts[0], parts[1])[0], Language: id, Driver: true},
				{File: files("data.txt", "2")[0]},
				{File: files("broken"+parts[0], ")")[0], Language: "other"},
			}
			expect(t, j.Run(t.Context(), against(p, program(id, parts[2]))), "AC")
		})
	}
}
