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

// setupToken is the secret of the link that a new server prints.
func (s server) setupToken() string {
	for lines := bufio.NewScanner(s.stdout); lines.Scan(); {
		if _, token, found := strings.Cut(lines.Text(), "/setup#"); found {
			return token
		}
	}
	return ""
}

// finish posts a run or a submission, and fails unless it passes: a figure for a wrong result means nothing.
func (s server) finish(ctx context.Context, route string, request any) (verdict.Verdict, error) {
	var run api.Run
	if err := call(ctx, http.MethodPost, s.url+"/api/v1/"+route+"?wait=true", request, &run); err != nil {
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

// call exchanges JSON. The request and the reply may each be nil.
func call(ctx context.Context, method, url string, request, reply any) error {
	return callAs(ctx, "", method, url, request, reply)
}

// callAs is call with a token, if that is not empty.
func callAs(ctx context.Context, token, method, url string, request, reply any) error {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return err
		}
	}
	message, err := http.NewRequestWithContext(ctx, method, url, &body)
	if err != nil {
		return err
	}
	message.Header.Set("Content-Type", "application/json")
	if token != "" {
		message.Header.Set("Authorization", "Bearer "+token)
	}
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
