package manual

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// serve FLAGS... starts the manual's localhost:8080. $API is the root of its routes, and $KEY a superuser's key.
func (r *reader) serve(ts *testscript.TestScript, _ bool, flags []string) {
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, "tryout", append([]string{"serve", "--addr=127.0.0.1:0", "--native=off", "--data=served"}, flags...)...)
	cmd.Dir, cmd.Stderr = ts.MkAbs("."), r.t.Output()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	ts.Defer(func() {
		stop()
		_ = cmd.Wait() // its error is the cancellation
	})
	printed, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if link, ok := strings.CutPrefix(lines.Text(), "Create the first administrator at "); ok {
			address, token, _ := strings.Cut(link, "/setup#")
			host := strings.TrimPrefix(address, "http://")
			r.server = servertest.Client{T: r.t, URL: address}
			r.swaps = append(r.swaps, "localhost:8080", host, "127.0.0.1:8080", host)
			ts.Setenv("API", address+"/api/v1")
			ts.Setenv("KEY", servertest.Call[api.Key](r.server.SetUp(token), "POST keys", api.NewKey{Name: "manual"}).Token)
			return
		}
	}
	ts.Fatalf("the server did not start")
}

// model REPLY starts the manual's language model, whose address is then $MODEL.
func (r *reader) model(ts *testscript.TestScript, _ bool, args []string) {
	model := aitest.Start(r.t, aitest.Say(args[0]))
	r.swaps = append(r.swaps, "http://localhost:11434", strings.TrimSuffix(model.URL, "/v1"), "qwen2.5-coder", aitest.Model)
	ts.Setenv("MODEL", model.URL)
}

// nats starts the manual's NATS server, from the blocks that natstest reads.
func (r *reader) nats(ts *testscript.TestScript, _ bool, _ []string) {
	server, err := natstest.Start(ts.MkAbs("."))
	ts.Check(err)
	ts.Defer(server.Stop)
	r.take(ts, "openssl rand")
	r.take(ts, "authorization {")
	r.swaps = append(r.swaps, "tls://nats.example.edu:4222", server.Settings("server").URL)
}

// socket WORDS sends the lines of a block that begin with an arrow, and prints the program's output.
func (r *reader) socket(ts *testscript.TestScript, _ bool, args []string) {
	socket := r.server.Dial()
	for line := range strings.Lines(r.take(ts, args[0])) {
		if message, ok := strings.CutPrefix(line, "→ "); ok {
			ts.Check(socket.WriteJSON(json.RawMessage(message)))
		}
	}
	fmt.Fprint(ts.Stdout(), servertest.Output(socket.Until(api.ServerVerdict)))
}
