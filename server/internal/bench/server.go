package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// unthrottled lets one client use the whole machine.
var unthrottled = []string{"--runs-per-minute=1000000", "--submits-per-minute=1000000"}

const (
	startTimeout = 2 * time.Minute
	dataPrefix   = "tryout-bench-"
)

// A server is a running `tryout serve`.
type server struct {
	url     string
	process *os.Process
	stdout  io.Reader
	// token is that of the person who asks, if anyone.
	token string
}

// serve calls work with a new server, which is gone afterwards.
func (b bench) serve(ctx context.Context, flags []string, work func(server) error) error {
	data, err := os.MkdirTemp("", dataPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := free.Addr().String()
	_ = free.Close()

	var log bytes.Buffer
	command := exec.Command(b.Binary, append([]string{"serve", "--addr", address, "--data", data}, flags...)...)
	command.Stderr = &log
	stdout, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	s := server{url: "http://" + address, process: command.Process, stdout: stdout}
	if err = s.awaitHealth(ctx); err == nil {
		err = work(s)
	}
	_ = command.Process.Signal(os.Interrupt)
	_ = command.Wait()
	if err != nil {
		return fmt.Errorf("%w\nthe server's log ends:\n%s", err, log.Bytes()[max(log.Len()-2000, 0):])
	}
	return nil
}

func (s server) awaitHealth(ctx context.Context) error {
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(50 * time.Millisecond) {
		if err := call(ctx, http.MethodGet, s.url+"/healthz", nil, nil); err == nil || time.Now().After(deadline) || ctx.Err() != nil {
			return err
		}
	}
}

// finish posts a run or a submission, and fails unless it passes: a figure for a wrong result means nothing.
func (s server) finish(ctx context.Context, route string, request any) (verdict.Verdict, error) {
	var run api.Run
	if err := s.ask(ctx, "POST "+route+"?wait=true", request, &run); err != nil {
		return verdict.Verdict{}, err
	}
	if run.Result == nil || !run.Result.Status.Passed() {
		return verdict.Verdict{}, fmt.Errorf("the program did not pass: %.1000s", fmt.Sprintf("%+v", run.Result))
	}
	return *run.Result, nil
}

func (s server) run(ctx context.Context, request api.RunRequest) error {
	_, err := s.finish(ctx, "runs", request)
	return err
}

// setupToken is the secret of the link that a new server prints.
func (s server) setupToken() string {
	for lines := bufio.NewScanner(s.stdout); lines.Scan(); {
		if _, token, found := strings.Cut(lines.Text(), "/setup#"); found {
			return token
		}
	}
	return ""
}

// dial opens a WebSocket.
func (s server) dial(ctx context.Context, header http.Header) (*websocket.Conn, error) {
	socket, handshake, err := websocket.DefaultDialer.DialContext(ctx, "ws"+strings.TrimPrefix(s.url, "http")+"/api/v1/ws", header)
	if err != nil {
		return nil, err
	}
	return socket, handshake.Body.Close()
}

func bearing(token string) http.Header {
	if token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + token}}
}

// ask calls a route of the API, such as "GET insights".
func (s server) ask(ctx context.Context, route string, request, reply any) error {
	method, path, _ := strings.Cut(route, " ")
	return callAs(ctx, s.token, method, s.url+"/api/v1/"+path, request, reply)
}

// call exchanges JSON. The request and the reply may each be nil, and a request of bytes is sent as it is.
func call(ctx context.Context, method, url string, request, reply any) error {
	return callAs(ctx, "", method, url, request, reply)
}

// callAs is call with a token, if that is not empty.
func callAs(ctx context.Context, token, method, url string, request, reply any) (err error) {
	header := bearing(token)
	body, raw := request.([]byte)
	if request != nil && !raw {
		header.Set("Content-Type", "application/json")
		if body, err = json.Marshal(request); err != nil {
			return err
		}
	}
	message, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	message.Header = header
	response, err := http.DefaultClient.Do(message)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: %s: %s", url, response.Status, text)
	}
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(text, reply)
}
