package judge0_test

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// The tests in this file make each kind of request that Judge0's API reference shows, and expect its kind of reply.

const greeter = "#include <stdio.h>\nint main(void) { char who[32]; scanf(\"%31s\", who); printf(\"hi, %s\\n\", who); }\n"

const notText = "some attributes for this submission cannot be converted to UTF-8, use base64_encoded=true query parameter"

func TestCreateAndGet(t *testing.T) {
	t.Parallel()
	s := start(t).Client

	created := answer[map[string]string](s, 201, "POST /submissions/?base64_encoded=false&wait=false", program(c, greeter, "stdin", "Ada"))
	token := created["token"]
	if id, err := uuid.Parse(token); err != nil || id.Version() != 4 || len(created) != 1 {
		t.Fatalf("the reply is %v, want only a UUID", created)
	}
	await(s, token)
	usual := answer[object](s, 200, "GET /submissions/"+token, nil)
	same(t, slices.Sorted(maps.Keys(usual)), []string{"compile_output", "memory", "message", "status", "stderr", "stdout", "time", "token"})
	has(t, usual, object{
		"stdout": "hi, Ada\n", "stderr": nil, "compile_output": nil, "message": nil, "token": token,
		"status": object{"id": 3, "description": "Accepted"},
	})
	if seconds, _ := usual["time"].(string); !regexp.MustCompile(`^\d+\.\d{1,3}$`).MatchString(seconds) || usual["memory"].(float64) <= 0 {
		t.Errorf("time and memory are %#v and %#v", usual["time"], usual["memory"])
	}
	same(t, answer[object](s, 200, "GET /submissions/"+token+"?fields=stdout,stderr,status_id,language_id", nil),
		object{"stdout": "hi, Ada\n", "stderr": nil, "status_id": 3, "language_id": c})
	has(t, answer[object](s, 200, "GET /submissions/"+token+"?base64_encoded=true", nil), object{"stdout": "aGksIEFkYQo=\n", "stderr": nil})
	all := answer[object](s, 200, "GET /submissions/"+token+"?fields=*", nil)
	has(t, all, object{"source_code": greeter, "stdin": "Ada", "cpu_time_limit": "5.0", "exit_code": 0, "exit_signal": nil, "finished_at": part("Z")})
	same(t, len(all), 35)
	same(t, answer[object](s, 400, "GET /submissions/"+token+"?fields=stdout,colour", nil), object{"error": "invalid fields: [colour]"})
	answer[object](s, 404, "GET /submissions/"+uuid.NewString(), nil)

	waited := program(c, greeter, "language_id", "50", "stdin", "Ada", "expected_output", "hi, Ada")
	has(t, answer[object](s, 201, "POST /submissions?wait=true", waited), object{"stdout": "hi, Ada\n", "status": part("Accepted")})
	has(t, answer[object](s, 201, "POST /submissions?wait=true&base64_encoded=true", program(c, encoded(greeter), "stdin", "QWRh", "input", "ignored")),
		object{"stdout": "aGksIEFkYQo=\n"})

	binary := answer[map[string]string](s, 201, "POST /submissions?wait=true", program(python, `import os; os.write(1, b"\xfe")`))
	same(t, binary["error"], notText)
	same(t, answer[object](s, 400, "GET /submissions/"+binary["token"], nil), object{"error": notText})
	has(t, answer[object](s, 200, "GET /submissions/"+binary["token"]+"?base64_encoded=true", nil), object{"stdout": "/g==\n"})
	has(t, answer[object](s, 400, "GET /submissions/batch?tokens="+token+","+binary["token"], nil), object{"error": part("one or more submissions")})

	same(t, answer[object](s, 422, "POST /submissions", object{"source_code": greeter}), object{"language_id": []string{"can't be blank"}})
	same(t, answer[object](s, 422, "POST /submissions", program(150000, greeter)), object{"language_id": []string{"language with id 150000 doesn't exist"}})
	same(t, answer[object](s, 422, "POST /submissions", program(c, greeter,
		"number_of_runs", 1, "cpu_time_limit", 1, "cpu_extra_time", 0.5, "wall_time_limit", 100000, "memory_limit", 128000, "stack_limit", 128000,
		"enable_per_process_and_thread_time_limit", false, "enable_per_process_and_thread_memory_limit", false, "max_file_size", 1024,
	)), object{"wall_time_limit": []string{"must be less than or equal to 41"}})
}

func TestBatch(t *testing.T) {
	t.Parallel()
	s := start(t).Client
	created := answer[[]object](s, 201, "POST /submissions/batch", object{"submissions": []object{
		program(python, "print('one')"), program(123456789, "x"), program(javaScript, ""), program(javaScript, "console.log('two')"),
	}})
	same(t, created[1:3], []object{{"language_id": []string{"language with id 123456789 doesn't exist"}}, {"source_code": []string{"can't be blank"}}})
	first, last := created[0]["token"].(string), created[3]["token"].(string)
	await(s, first)
	await(s, last)
	same(t, answer[object](s, 200, "GET /submissions/batch?fields=token,stdout,status_id&tokens="+last+",unknown,"+first, nil), object{"submissions": []any{
		object{"token": last, "stdout": "two\n", "status_id": 3}, nil, object{"token": first, "stdout": "one\n", "status_id": 3},
	}})

	answer[[]object](s, 422, "POST /submissions/batch", object{"submissions": []any{program(python, " "), nil}})
	has(t, answer[object](s, 400, "POST /submissions/batch", object{"submissions": slices.Repeat([]object{program(python, "1")}, 21)}), object{"error": part("equal to 20")})
	has(t, answer[object](s, 400, "GET /submissions/batch", nil), object{"error": part("at least one")})
}

func TestListAndDelete(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	app, other := application(s, root), application(s, root.Enrol("other", api.RoleUser))
	var tokens []string
	for _, source := range []string{"print(1)", "print(2)"} {
		tokens = append(tokens, submit(app, program(python, source)))
		await(app, tokens[len(tokens)-1])
	}
	asleep := submit(app, program(python, "import time; time.sleep(39)", "wall_time_limit", 40))

	same(t, answer[object](app, 200, "GET /submissions/?per_page=2&fields=token", nil), object{
		"submissions": []object{{"token": asleep}, {"token": tokens[1]}},
		"meta":        object{"current_page": 1, "next_page": 2, "prev_page": nil, "total_pages": 2, "total_count": 3},
	})
	has(t, answer[object](app, 200, "GET /submissions?per_page=2&page=2&fields=stdout", nil), object{"submissions": []object{{"stdout": "1\n"}}})
	has(t, answer[object](other, 200, "GET /submissions", nil), object{"submissions": []object{}})
	same(t, answer[object](app, 400, "GET /submissions?page=-4", nil), object{"error": "invalid page: -4"})
	same(t, answer[object](app, 400, "GET /submissions?per_page=-2", nil), object{"error": "invalid per_page: -2"})

	has(t, answer[object](app, 400, "DELETE /submissions/"+asleep, nil), object{"error": part("cannot be deleted because its status is")})
	answer[object](other, 403, "DELETE /submissions/"+tokens[0], nil)
	has(t, answer[object](app, 200, "DELETE /submissions/"+tokens[0], nil), object{"stdout": "MQo=\n"})
	answer[object](app, 404, "GET /submissions/"+tokens[0], nil)

	app.Do("POST /judge0/authenticate", nil).OK()
	app.Do("POST /judge0/authorize", nil).OK()
	answer[object](s.Client, 403, "POST /authorize", nil)
	has(t, answer[object](s.With("X-Auth-Token", "old"), 401, "POST /authenticate", nil), object{"error": part("API key")})
	answer[object](s.Client, 401, "POST /authenticate?X-Auth-Token=old", nil)
}

func TestCatalogues(t *testing.T) {
	t.Parallel()
	s := start(t)
	ids := func() (list []int) {
		for _, l := range answer[[]struct{ ID int }](s.Client, 200, "GET /languages/", nil) {
			list = append(list, l.ID)
		}
		return list
	}
	const bash = 46
	for _, id := range []int{c, 52, cpp, java, javaScript, python} {
		same(t, slices.Contains(ids(), id), true)
	}
	has(t, answer[object](s.Client, 200, "GET /languages/62", nil), object{"name": part("Java ("), "source_file": "Main.java", "is_archived": false})
	has(t, answer[[]object](s.Client, 200, "GET /languages/all", nil)[0], object{"is_archived": false})
	statuses := answer[[]object](s.Client, 200, "GET /statuses", nil)
	same(t, []any{len(statuses), statuses[10]}, []any{14, object{"id": 11, "description": "Runtime Error (NZEC)"}})
	has(t, answer[object](s.Client, 200, "GET /about", nil), object{"version": "1.13.1"})
	config := answer[object](s.Client, 200, "GET /config_info", nil)
	has(t, config, object{"cpu_time_limit": 5, "max_cpu_time_limit": 20, "max_submission_batch_size": 20, "enable_callbacks": false})
	same(t, len(config), 39)
	answer[object](s.Client, 404, "GET /statistics", nil)

	same(t, slices.Contains(ids(), bash), false)
	has(t, answer[object](s.Client, 422, "POST /submissions", program(bash, "echo hi")), object{"language_id": part("no language named bash")})
	s.Root().Do("PUT language-definitions/bash", object{"name": "Bash", "extensions": []string{".sh"}, "main": "main.sh", "run": "bash {src}"}).OK()
	same(t, slices.Contains(ids(), bash), true)
	has(t, answer[object](s.Client, 201, "POST /submissions?wait=true", program(bash, "echo hi")), object{"stdout": "hi\n"})
}
