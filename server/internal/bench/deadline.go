package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
)

const (
	// largeDeadline is the number of students for which the figures are scaled.
	largeDeadline  = 50_000
	arrivingAtOnce = 64
)

// deadline has students submit and watch as the page does, before any worker has started, and then has them all judged.
// The server's CPU time is then all that it spends on HTTP, SQLite, WebSockets and NATS.
func (b bench) deadline(ctx context.Context, nats *natstest.Server, dir string) error {
	problems := filepath.Join(dir, "problems")
	if err := os.CopyFS(problems, sumProblem("deadline/tests")); err != nil {
		return err
	}
	flags := append(nats.Flags("server"), "--problems", problems, "--trusted-proxies=127.0.0.1", fmt.Sprint("--max-active-runs=", b.Students))
	return b.serve(ctx, flags, func(s server) error {
		pid, count := s.process.Pid, time.Duration(b.Students)
		idle, memory, start, others := cpuTime(pid), treePSS(pid), time.Now(), cpuTime(os.Getpid())
		var arrivals, verdicts errgroup.Group
		arrivals.SetLimit(arrivingAtOnce)
		for i := range b.Students {
			arrivals.Go(func() error {
				socket, err := s.submitAndWatch(ctx, fmt.Sprintf("10.%d.%d.%d", i>>16, i>>8&255, i&255))
				if err == nil {
					verdicts.Go(func() error { return awaitAccepted(socket) })
				}
				return err
			})
		}
		if err := arrivals.Wait(); err != nil {
			return err
		}
		arriving, memory := time.Since(start), (treePSS(pid)-memory)/float64(b.Students)
		if err := b.withWorker(nats, verdicts.Wait); err != nil {
			return err
		}
		cpu, others := (cpuTime(pid)-idle)/count, (cpuTime(os.Getpid())-others)/count

		scaled := func(format string, figure any) string { return fmt.Sprintf("for 50,000: "+format, figure) }
		row{work: "the server's CPU time for a watched submission of 20 tests", ours: ms(cpu), reference: scaled("%s", ms(cpu*largeDeadline))}.print()
		row{work: "that of NATS and the student's client together", ours: ms(others), reference: scaled("%s", ms(others*largeDeadline))}.print()
		row{
			work: "the server's memory while it waits", ours: fmt.Sprintf("%.0f kB PSS", memory*1000),
			reference: scaled("%.1f GB", memory*largeDeadline/1000),
		}.print()
		row{
			work: "submissions stored, queued and watched a second", ours: fmt.Sprintf("%.0f", float64(b.Students)/arriving.Seconds()),
			reference: scaled("%s", ms(arriving/count*largeDeadline)),
		}.print()
		return nil
	})
}

// submitAndWatch is a new guest at an address of their own, as a proxy on this machine would report it.
func (s server) submitAndWatch(ctx context.Context, address string) (*websocket.Conn, error) {
	body, err := json.Marshal(api.SubmissionRequest{Problem: "deadline", Source: python.varied().source()})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/api/v1/submissions", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Close = http.Header{"Content-Type": {"application/json"}, "X-Forwarded-For": {address}}, true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var work api.Submission
	if err := json.NewDecoder(response.Body).Decode(&work); err != nil || work.RunID == "" {
		return nil, errors.Join(fmt.Errorf("submitting: %s", response.Status), err)
	}
	socket, err := s.dial(ctx, http.Header{"X-Forwarded-For": {address}, "Authorization": {"Bearer " + work.GuestToken}})
	if err != nil {
		return nil, err
	}
	return socket, socket.WriteJSON(api.ClientMessage{Type: api.ClientWatch, ID: work.RunID})
}

func awaitAccepted(socket *websocket.Conn) error {
	defer socket.Close()
	result, err := awaitVerdict(socket)
	if err == nil && !result.Status.Passed() {
		return fmt.Errorf("the submission did not pass: %+v", result)
	}
	return err
}

func awaitVerdict(socket *websocket.Conn) (*verdict.Verdict, error) {
	for {
		var message api.ServerMessage
		switch err := socket.ReadJSON(&message); {
		case err != nil:
			return nil, err
		case message.Error != nil:
			return nil, message.Error
		case message.Result != nil:
			return message.Result, nil
		}
	}
}
