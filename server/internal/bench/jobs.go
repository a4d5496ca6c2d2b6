package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// A job is a Python program that no cache has seen, with what to do with it.
type job struct {
	api.RunRequest
	size int
	// right says whether a Verdict is that of the whole job.
	right func(verdict.Verdict) bool
}

func newJob(size int, code string, right func(verdict.Verdict) bool) job {
	p := python
	p.code = sized(code, size)
	return job{p.varied().request(nil), size, right}
}

// check passes on the error of getting a Verdict, or says that it is wrong.
func (j job) check(v *verdict.Verdict, err error) error {
	return expect(err, v != nil && j.right(*v), v)
}

// problem has the job's tests, all visible, with its checker, and its program as a solution.
func (j job) problem() fstest.MapFS {
	files := testPairs("samples", j.Tests)
	files["solutions/accepted/main.py"] = &fstest.MapFile{Data: []byte(j.Code)}
	if j.Checker != nil {
		files["checker.py"] = &fstest.MapFile{Data: []byte(j.Checker.Code)}
	}
	return files
}

// archive is the job's problem as a ZIP.
func (j job) archive() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(j.problem()), archive.Close())
	return packed.Bytes(), err
}

// printedLast holds for a program that ended well, having printed its size and unit.
func printedLast(v verdict.Verdict, size int, unit string) bool {
	return v.Status.Passed() && strings.HasSuffix(v.Cases[0].Stdout, fmt.Sprintln(size, unit))
}

func freeRun(lines int) job {
	const code = `for day in range(1, {n}):
    print(f"day {day:4}: {1000 * 1.001 ** day:.2f}")
print({n}, "lines")`
	return newJob(lines, code, func(v verdict.Verdict) bool {
		return printedLast(v, lines, "lines") && strings.Count(v.Cases[0].Stdout, "\n") == lines
	})
}

func ownTests(tests int) job {
	const code = `from collections import Counter
word, count = Counter(input().lower().split()).most_common(1)[0]
print(word, count)`
	j := newJob(tests, code, func(v verdict.Verdict) bool { return v.Status == verdict.Accepted && v.Passed == tests })
	for i := range tests {
		count := 2 + i%9
		j.Tests = append(j.Tests, api.Test{
			Input: "to be or not " + strings.Repeat(fmt.Sprintf("Word%d ", i), count) + "\n", Expected: fmt.Sprintf("word%d %d\n", i, count),
		})
	}
	return j
}

// checkedTests passes only if the checker is asked.
func checkedTests(tests int) job {
	j := ownTests(tests)
	j.Code = strings.Replace(j.Code, "print(word, count)", "print(count, word)", 1)
	j.Checker = &api.Checker{Language: "python", Code: "def check(stdin, stdout, answer):\n    return set(stdout.split()) == set(answer.split())\n"}
	return j
}

func comparison(tests int) job {
	const rival = "words = input().lower().split()\nword = max(words, key=words.count)\nprint(word, words.count(word))"
	j := ownTests(tests)
	j.Mode, j.Solutions = api.ModeBench, []api.Contender{{Name: "rival", Source: newJob(tests, rival, nil).Source}}
	j.right = func(v verdict.Verdict) bool {
		return v.Status == verdict.Accepted && v.Passed == 2 && !v.Comparison.Shortened
	}
	return j
}

// traced takes ten steps a turn, over objects, a dictionary and a queue.
func traced(steps int) job {
	const code = `class Ticket:
    def __init__(self, number):
        self.desk = "abc"[number % 3]

queue, served = [Ticket(0), Ticket(1)], {}
for number in range({n} // 10):
    queue.append(Ticket(number))
    ticket = queue.pop(0)
    if ticket.desk not in served:
        served[ticket.desk] = 0
    served[ticket.desk] += 1
    busiest = max(served, key=served.get)
    del ticket
print({n}, "steps")`
	j := newJob(steps, code, func(v verdict.Verdict) bool {
		return printedLast(v, steps, "steps") && v.Trace != nil && len(v.Trace.Steps) >= steps && !v.Trace.Truncated
	})
	j.Mode = api.ModeTrace
	return j
}

func drawing(moves int) job {
	const code = `import turtle
for i in range({n}):
    turtle.pencolor(("teal", "gold", "plum")[i % 3])
    turtle.forward(20 + i % 150)
    turtle.left(121)
print({n}, "moves")`
	return newJob(moves, code, func(v verdict.Verdict) bool {
		return printedLast(v, moves, "moves") && v.Cases[0].Drawing != nil && len(v.Cases[0].Drawing.Marks) >= moves
	})
}

// cardTitle is that of the card for failingRun.
const cardTitle = "KeyError: the key is not there"

func keyError(v verdict.Verdict) bool {
	return v.Status == verdict.RuntimeError && strings.Contains(v.Cases[0].Stderr, "KeyError")
}

func failingRun(lines int) job {
	const code = `import sys
stock = {shelf: 3 for shelf in range({n})}
for shelf in range({n} + 1):
    print("counting shelf", shelf, file=sys.stderr)
    stock[shelf] -= 1`
	return newJob(lines, code, keyError)
}

// longSource has five lines to a function.
func longSource(lines int) string {
	var code strings.Builder
	for i := range lines / 5 {
		fmt.Fprintf(&code, "def price_%d(weight):\n    extra = max(0, weight - %[1]d)\n    return 5 + 2 * extra\n\n\n", i)
	}
	return code.String()
}

// untidy has one fault of style, on its last lines.
func untidy(lines int) job {
	j := newJob(lines, longSource(lines)+"def unused():\n    import os\n\n\nprint(price_1(3))", func(v verdict.Verdict) bool {
		return v.Status == verdict.Accepted
	})
	j.Tests = []api.Test{{Expected: "9\n"}}
	return j
}

func failingTest(lines int) job {
	j := newJob(lines, longSource(lines)+`print({"letter": price_1(3)}["parcel"])`, keyError)
	j.Tests = []api.Test{{Expected: "9\n"}}
	return j
}
