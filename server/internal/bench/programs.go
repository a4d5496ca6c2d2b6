package main

import (
	"crypto/rand"
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A program adds two numbers. The peer's commands are the stock ones.
type program struct {
	language, comment, code string

	file, artifact string
	compile, run   []string
}

var (
	python = program{
		language: "python", comment: "#", code: "a, b = map(int, input().split())\nprint(a + b)",
		file: "main.py", run: []string{"/usr/bin/python3", "main.py"},
	}
	pythonWithImports = program{
		language: "python", comment: "#",
		code: "import sys, math, re, collections, itertools, functools, heapq, bisect, json, random\n" + python.code,
		file: python.file, run: python.run,
	}
	javaScript = program{
		language: "javascript", comment: "//",
		code: `const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);` + "\nconsole.log(a + b);",
		file: "main.js", run: []string{"/usr/bin/node", "main.js"},
	}
	c = program{
		language: "c", comment: "//",
		code: "#include <stdio.h>\n" + `int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\n", a + b); }`,
		file: "main.c", artifact: "main", run: []string{"main"},
		compile: []string{"/usr/bin/gcc", "-O2", "-Wall", "-o", "main", "main.c", "-lm"},
	}
	cpp = program{
		language: "cpp", comment: "//",
		code: "#include <bits/stdc++.h>\nusing namespace std;\n" +
			"int main() { vector<long> n(2); cin >> n[0] >> n[1]; cout << accumulate(n.begin(), n.end(), 0L) << endl; }",
		file: "main.cpp", artifact: "main", run: []string{"main"},
		compile: []string{"/usr/bin/g++", "-O2", "-Wall", "-std=c++17", "-o", "main", "main.cpp"},
	}
	java = program{
		language: "java", comment: "//",
		code: "import java.util.*;\npublic class Main { public static void main(String[] args) {\n" +
			"Scanner in = new Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }",
		file: "Main.java", artifact: "Main.class", run: []string{"/usr/bin/java", "Main"},
		compile: []string{"/usr/bin/javac", "Main.java"},
	}
)

// varied returns the program with a source that no cache has seen.
func (p program) varied() program {
	p.code += "\n" + p.comment + " " + rand.Text() + "\n"
	return p
}

func (p program) source() api.Source {
	return api.Source{Language: p.language, Code: p.code}
}

func (p program) request(tests []api.Test) api.RunRequest {
	return api.RunRequest{Source: p.source(), Tests: tests}
}

func sums(count int) []api.Test {
	tests := make([]api.Test, count)
	for i := range tests {
		tests[i] = api.Test{Input: fmt.Sprintf("%d %d\n", i, i*i), Expected: fmt.Sprintln(i + i*i)}
	}
	return tests
}
