package judge0_test

import (
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestReviewIsTheQueue(t *testing.T) {
	t.Parallel()
	ready := make(chan struct{})
	model := aitest.Start(t, aitest.After(ready, aitest.Say(`{"safe": false, "threat_level": "high", "reason": "It does harm."}`)))
	s := start(t, model.Flags("--ai-review")...).Client
	token := submit(s, program(python, "print(1)"))
	servertest.Eventually(t, "the review", func() bool { return len(model.Requests()) > 0 })
	has(t, answer[object](s, 200, "GET /submissions/"+token, nil), object{"status": part("In Queue"), "stdout": nil, "time": nil})
	close(ready)
	await(s, token)
	has(t, answer[object](s, 200, "GET /submissions/"+token, nil), object{"status": part("(Other)"), "stdout": nil, "message": part("It does harm.")})
}

func TestOnAWorker(t *testing.T) {
	t.Parallel()
	cluster := natstest.New(t)
	s := start(t, cluster.Flags("server")...).Client
	cluster.Work(cluster.WorkerOptions(false))
	const source = "import sys; print(sys.argv[1], input()); print(open('big').read(), end='', file=sys.stderr)"
	big := strings.Repeat("x", 3<<20)
	has(t, answer[object](s, 201, "POST /submissions?wait=true", program(python, source,
		"stdin", "b", "command_line_arguments", "a", "max_file_size", 4096, "additional_files", archive(t, "big", big),
	)), object{"status": part("Accepted"), "stdout": "a b\n", "stderr": big})
}
