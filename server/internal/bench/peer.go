package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A peer is the address of a go-judge.
type peer string

type peerFile struct {
	Content *string `json:"content,omitempty"`
	FileID  string  `json:"fileId,omitempty"`
	Name    string  `json:"name,omitempty"`
	Max     int     `json:"max,omitempty"`
}

type peerCommand struct {
	Args          []string            `json:"args"`
	Env           []string            `json:"env"`
	Files         []peerFile          `json:"files"`
	CPULimit      time.Duration       `json:"cpuLimit"`
	MemoryLimit   int                 `json:"memoryLimit"`
	ProcLimit     int                 `json:"procLimit"`
	CopyIn        map[string]peerFile `json:"copyIn"`
	CopyOutCached []string            `json:"copyOutCached,omitempty"`
}

type peerResult struct {
	Status  string            `json:"status"`
	Files   map[string]string `json:"files"`
	FileIDs map[string]string `json:"fileIds"`
}

func newPeerCommand(args []string, files map[string]peerFile, stdin string) peerCommand {
	return peerCommand{
		Args: args, Env: []string{"PATH=/usr/bin:/bin"}, CopyIn: files,
		Files:    []peerFile{{Content: &stdin}, {Name: "stdout", Max: 1 << 16}, {Name: "stderr", Max: 1 << 16}},
		CPULimit: 30 * time.Second, MemoryLimit: 1 << 30, ProcLimit: 128,
	}
}

func (p peer) execute(ctx context.Context, commands ...peerCommand) ([]peerResult, error) {
	var results []peerResult
	if err := call(ctx, http.MethodPost, string(p)+"/run", map[string]any{"cmd": commands}, &results); err != nil {
		return nil, err
	}
	for _, result := range results {
		if result.Status != "Accepted" {
			return nil, fmt.Errorf("the peer failed: %+v", result)
		}
	}
	return results, nil
}

// build returns the files that each of the program's tests needs.
func (p peer) build(ctx context.Context, prog program) (map[string]peerFile, error) {
	source := map[string]peerFile{prog.file: {Content: &prog.code}}
	if prog.compile == nil {
		return source, nil
	}
	command := newPeerCommand(prog.compile, source, "")
	command.CopyOutCached = []string{prog.artifact}
	results, err := p.execute(ctx, command)
	if err != nil {
		return nil, err
	}
	return map[string]peerFile{prog.artifact: {FileID: results[0].FileIDs[prog.artifact]}}, nil
}

// A batching is one way to send tests: so many in a request, on so many connections.
type batching struct {
	tests, connections int
}

// batchings are all tried, and the peer gets the best.
var batchings = []batching{{1, 2}, {2, 1}, {20, 1}}

func (p peer) test(ctx context.Context, prog program, files map[string]peerFile, tests []api.Test, way batching) error {
	var requests errgroup.Group
	requests.SetLimit(way.connections)
	for batch := range slices.Chunk(tests, way.tests) {
		requests.Go(func() error {
			var commands []peerCommand
			for _, test := range batch {
				commands = append(commands, newPeerCommand(prog.run, files, test.Input))
			}
			results, err := p.execute(ctx, commands...)
			for i, result := range results {
				if result.Files["stdout"] != batch[i].Expected {
					return fmt.Errorf("the peer's output is wrong: %+v", result)
				}
			}
			return err
		})
	}
	return requests.Wait()
}
