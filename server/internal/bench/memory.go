package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const waitingRuns = 1000

// memory measures an idle server, and then one with many runs waiting for input, each on its own WebSocket.
func (b bench) memory(ctx context.Context) error {
	return b.serve(ctx, unthrottled, func(s server) error {
		for _, p := range []program{python, javaScript, c} {
			if err := s.run(ctx, p.request(sums(20))); err != nil {
				return err
			}
		}
		oneTest := func() error { return s.run(ctx, python.varied().request(sums(1))) }
		before, err := medians(51, 0, oneTest)
		if err != nil {
			return err
		}
		time.Sleep(2 * time.Second)
		idle := treePSS(s.process.Pid)
		row{work: "memory, idle", ours: fmt.Sprintf("%.0f MB PSS", idle), target: "200 MB"}.print()

		for range waitingRuns {
			socket, err := s.startWaiting(ctx)
			if err != nil {
				return err
			}
			defer socket.Close()
		}
		each := (treePSS(s.process.Pid) - idle) / waitingRuns
		row{work: "memory, for each of 1,000 Python runs waiting for input", ours: fmt.Sprintf("%.2f MB PSS", each), target: "2 MB"}.print()
		beside, err := medians(51, 0, oneTest)
		if err == nil {
			row{work: "a Python test beside them", ours: ms(beside[0]), reference: "alone: " + ms(before[0])}.print()
		}
		return err
	})
}

// startWaiting returns once the run has shown its prompt.
func (s server) startWaiting(ctx context.Context) (*websocket.Conn, error) {
	socket, err := s.dial(ctx, nil)
	if err != nil {
		return nil, err
	}
	asking := program{language: "python", comment: "#", code: `print("Hello,", input("Name? "))`}
	err = socket.WriteJSON(api.ClientMessage{Type: api.ClientRun, RunRequest: asking.varied().request(nil)})
	for err == nil {
		var message api.ServerMessage
		if err = socket.ReadJSON(&message); message.Type == api.ServerOutput {
			return socket, nil
		}
		if message.Type == api.ServerError || message.Type == api.ServerVerdict {
			err = fmt.Errorf("the run did not wait: %+v", message)
		}
	}
	return nil, errors.Join(err, socket.Close())
}

// treePSS is the proportional set size of a process and all its descendants, in MB.
func treePSS(pid int) float64 { return treeMemory(pid, "Pss") }

// treeMemory adds up the lines of smaps_rollup whose names match, in MB.
func treeMemory(pid int, names string) (total float64) {
	line := regexp.MustCompile(`(?m)^(?:` + names + `):\s+(\d+) kB`)
	for _, id := range tree(pid) {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", id))
		for _, match := range line.FindAllSubmatch(rollup, -1) {
			kb, _ := strconv.ParseFloat(string(match[1]), 64)
			total += kb * 1024 / 1e6
		}
	}
	return total
}

// tree lists a process and all its descendants.
func tree(pid int) []int {
	all := []int{pid}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			all = append(all, tree(id)...)
		}
	}
	return all
}
