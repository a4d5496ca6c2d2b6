package judge0_test

import (
	"bytes"
	"mime/multipart"
	"net/url"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestPrograms(t *testing.T) {
	t.Parallel()
	s := start(t)
	const interleaved = "#include <unistd.h>\nint main() { for (int i = 0; i < 500; i++) write(1 + i % 2, i % 2 ? \"e\" : \"o\", 1); }"
	for name, row := range map[string]struct{ submission, want object }{
		"blanks at line ends": {program(python, "print('a  '); print()", "expected_output", "a\r\n"), object{"status_id": 3}},
		"a wrong answer keeps the expected output to itself": {
			program(python, "print(1)", "expected_output", "secret"), object{"status_id": 4, "stdout": "1\n", "message": nil},
		},
		"empty is not absent": {program(python, "print(1)", "expected_output", ""), object{"status_id": 4}},
		"nulls and blanks": {
			program(python, "print(1)", "expected_output", nil, "stdin", nil, "cpu_time_limit", "", "callback_url", "", "enable_network", nil,
				"compiler_options", "", "additional_files", nil, "base64_encoded", true),
			object{"status_id": 3, "cpu_time_limit": "5.0"},
		},
		"numbers as strings, and a string as a number": {
			program(python, "print(input())", "stdin", 12345678901234567, "cpu_time_limit", "2.5", "memory_limit", "128000.0", "max_processes_and_or_threads", "60"),
			object{"stdout": "12345678901234567\n", "cpu_time_limit": "2.5", "memory_limit": 128000},
		},
		"limits below the floor": {
			program(c, "int main() {}", "memory_limit", 2048, "cpu_time_limit", 0), object{"status_id": 3, "memory_limit": 16384, "cpu_time_limit": "5.0"},
		},
		"extra time excuses nothing": {
			program(python, "import time\nwhile time.process_time() < 1: pass", "cpu_time_limit", 0.1, "cpu_extra_time", 5),
			object{"status_id": 5, "cpu_extra_time": "0.0"},
		},
		"the reply has the limits in force": {
			program(python, "pass", "stack_limit", 64, "memory_limit", 64000, "number_of_runs", 5, "max_processes_and_or_threads", 1),
			object{"status_id": 3, "stack_limit": 64000, "number_of_runs": 1, "max_processes_and_or_threads": 32},
		},
		"more processes than the server allows": {
			program(c, "#include <unistd.h>\nint main() { for (int i = 0; i < 40; i++) if (!fork()) return sleep(5); }", "max_processes_and_or_threads", 60),
			object{"status_id": 12, "message": part("processes")},
		},
		"exit code":      {program(c, "int main() { return 139; }"), object{"status_id": 11, "exit_code": 139, "exit_signal": nil}},
		"SIGSEGV":        {program(c, "int main() { return *(volatile int *)0; }"), object{"status_id": 7, "exit_signal": 11}},
		"SIGFPE":         {program(c, "#include <signal.h>\nint main() { raise(SIGFPE); }"), object{"status_id": 9}},
		"SIGABRT":        {program(c, "#include <stdlib.h>\nint main() { abort(); }"), object{"status_id": 10}},
		"CPU time":       {program(python, "print('so far', flush=True)\nwhile True: pass", "cpu_time_limit", 0.1), object{"status_id": 5, "stdout": "so far\n"}},
		"wall time":      {program(c, "#include <unistd.h>\nint main() { sleep(9); }", "wall_time_limit", 1), object{"status_id": 5}},
		"sleep is free":  {program(c, "#include <unistd.h>\nint main() { sleep(2); }", "cpu_time_limit", 0.1), object{"status_id": 3}},
		"memory":         {program(python, "x = bytearray(1 << 28)", "memory_limit", 64000), object{"status_id": 12, "message": part("memory")}},
		"endless output": {program(python, "while True: print('x' * 999)"), object{"status_id": 8}},
		"long output":    {program(python, "print('é' * 400_000)"), object{"status_id": 3, "stdout": strings.Repeat("é", 400_000) + "\n"}},
		"compile error":  {program(c, "int main() { oops }"), object{"status_id": 6, "compile_output": part("oops"), "time": nil, "exit_code": nil}},
		"syntax error":   {program(python, "print("), object{"status_id": 11, "stderr": part("SyntaxError"), "compile_output": nil, "exit_code": 1}},
		"exception":      {program(javaScript, "console.log(1); null.x"), object{"status_id": 11, "stdout": "1\n", "stderr": part("TypeError")}},
		"no warnings":    {program(c, "int main() { int unused; }"), object{"status_id": 3, "compile_output": nil}},
		"-Wall":          {program(c, "int main() { int unused; }", "compiler_options", "-O2 -Wall -lm"), object{"status_id": 3, "compile_output": part("unused")}},
		"-std and -D": {
			program(cpp, "#include <cstdio>\nint main() { printf(\"%ld %d\", __cplusplus, N); }", "compiler_options", "-std=c++20 -DN=7"),
			object{"stdout": "202002 7"},
		},
		"Java": {
			program(java, `public class Main { public static void main(String[] a) { System.out.print(a[1] + new java.util.ArrayList().add(1)); } }`,
				"command_line_arguments", `-version "b c"`, "compiler_options", "-Xlint:rawtypes"),
			object{"stdout": "b ctrue", "compile_output": part("rawtypes")},
		},
		"Python's arguments": {
			program(python, "import sys; print(sys.argv)", "command_line_arguments", `-c 'a b' $HOME;`), object{"stdout": "['script.py', '-c', 'a b', '$HOME;']\n"},
		},
		"JavaScript's arguments": {program(javaScript, "console.log(process.argv.slice(2).join())", "command_line_arguments", "-e 1"), object{"stdout": "-e,1\n"}},
		"stderr joins stdout in order": {
			program(c, interleaved, "redirect_stderr_to_stdout", true, "expected_output", strings.Repeat("oe", 250)), object{"status_id": 3, "stderr": nil},
		},
		"also in WebAssembly": {
			program(javaScript, "console.log(1); console.error(2); console.log(3)", "redirect_stderr_to_stdout", "true"), object{"stdout": "1\n2\n3\n", "stderr": nil},
		},
		"additional files": {
			program(python, "import main; print(main.x, len(open('data/big.txt').read()))", "additional_files", archive(t,
				"./main.py", "x = 1", "data/", "", `data\big.txt`, strings.Repeat("x", 1<<20), "script.py", "replaced", "__pycache__/main.pyc", "")),
			object{"stdout": "1 1048576\n"},
		},
		"only the named sources are compiled": {
			program(c, "#include \"a.c\"\nint b(void); int main() { return a() + b(); }", "compiler_options", "b.c",
				"additional_files", archive(t, "a.c", "int a(void) { return 1; }", "b.c", "int b(void) { return 2; }")),
			object{"exit_code": 3},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			has(t, answer[object](client{T: t, URL: s.URL}, 201, "POST /submissions?wait=true&fields=*", row.submission), row.want)
		})
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	s := start(t, "--request-mb=1").Client
	var many []string
	for i := range 64 {
		many = append(many, strings.Repeat("f", i+1), "")
	}
	for _, row := range []struct {
		field string
		value any
		want  part
	}{
		{"enable_network", true, "not allowed"},
		{"enable_per_process_and_thread_memory_limit", "1", "cannot be enabled"},
		{"enable_per_process_and_thread_time_limit", true, "cannot be enabled"},
		{"cpu_time_limit", 21, "less than or equal to 20"},
		{"cpu_time_limit", "NaN", "not a number"},
		{"memory_limit", 1e300, "less than or equal to 1048576"},
		{"max_file_size", -1, "greater than"},
		{"language_id", 89, "doesn't exist"},
		{"stdin", []string{"1"}, "one value"},
		{"stdin", strings.Repeat("x", 1<<20+1), "too long"},
		{"source_code", strings.Repeat("x", 128<<10+1), "too long"},
		{"compiler_options", "-O2 -fplugin=./a.so", "-fplugin"},
		{"compiler_options", "-O2 missing.c", "missing.c"},
		{"command_line_arguments", "'a", "quote"},
		{"command_line_arguments", "a\x00", "zero byte"},
		{"command_line_arguments", strings.Repeat("a", 513), "too long"},
		{"callback_url", s.URL, "not allowed"},
		{"additional_files", "?", "Base64"},
		{"additional_files", encoded("text"), "ZIP"},
		{"additional_files", archive(t, "../a.txt", ""), "inside the work folder"},
		{"additional_files", archive(t, "/a.txt", strings.Repeat("x", 200<<10)), "inside the work folder"},
		{"additional_files", archive(t, "a", "", "a", ""), "two files"},
		{"additional_files", archive(t, "a", strings.Repeat("x", 1<<20), "b", "x"), "unpacks to, more"},
		{"additional_files", archive(t, "a.c", strings.Repeat(" ", 200<<10)), "128 KiB"},
		{"additional_files", archive(t, many...), "more than 63 files"},
	} {
		faults := answer[object](s, 422, "POST /submissions", program(c, "int main() {}", row.field, row.value))
		has(t, faults, object{row.field: row.want})
		same(t, len(faults), 1)
	}
	has(t, answer[object](s, 422, "POST /submissions", program(python, "1", "compiler_options", "-O")), object{"compiler_options": part("compiled languages")})
	packed := program(python, "1", "additional_files", archive(t, "../a", strings.Repeat("x", 1<<20)))
	has(t, answer[object](s, 413, "POST /submissions/batch", batchOf(5, packed)), object{"error": part("4 MiB")})
	has(t, answer[object](s, 400, "POST /submissions", "{"), object{"error": part("JSON")})
}

func TestForms(t *testing.T) {
	t.Parallel()
	s := start(t)
	fields := url.Values{"language_id": {"71"}, "source_code": {"a = 1; print(a + int(input()))"}, "stdin": {"2"}, "wait": {"true"}, "enable_network": {"false"}}
	encodedForm := s.With("Content-Type", "application/x-www-form-urlencoded; charset=UTF-8")
	has(t, answer[object](encodedForm, 201, "POST //submissions/", fields.Encode()), object{"stdout": "3\n"})
	has(t, answer[object](encodedForm, 400, "POST /submissions", "stdin=%zz"), object{"error": part("form")})

	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields {
		servertest.Check(t, form.WriteField(name, fields.Get(name)))
	}
	servertest.Check(t, form.Close())
	has(t, answer[object](s.With("Content-Type", form.FormDataContentType()), 201, "POST /submissions", body.Bytes()), object{"stdout": "3\n"})
}
