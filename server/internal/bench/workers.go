package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/remote/natstest"
)

// workers measures a server that leaves judging to a worker. NATS runs in this process, with TLS and passwords.
func (b bench) workers(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "tryout-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	nats, err := natstest.Start(dir)
	if err != nil {
		return err
	}
	defer nats.Stop()
	if err := b.queueOverhead(ctx, nats); err != nil {
		return err
	}
	return b.deadline(ctx, nats, dir)
}

// withWorker calls work while a `tryout worker` is starting or running.
func (b bench) withWorker(nats *natstest.Server, work func() error) error {
	command := exec.Command(b.Binary, append([]string{"worker", "--log-level=error"}, nats.Flags("worker")...)...)
	command.Stderr = os.Stderr
	if err := command.Start(); err != nil {
		return err
	}
	err := work()
	return errors.Join(err, command.Process.Signal(os.Interrupt), command.Wait())
}

func (b bench) queueOverhead(ctx context.Context, nats *natstest.Server) error {
	return b.serve(ctx, unthrottled, func(local server) error {
		return b.serve(ctx, append(nats.Flags("server"), unthrottled...), func(remote server) error {
			return b.withWorker(nats, func() error {
				for _, c := range []struct {
					name   string
					rounds int
					tests  []api.Test
				}{
					{"a Python test", 201, sums(1)},
					{"a test with 8 MB of new input", 11, []api.Test{{Input: "1 2\n" + strings.Repeat("x", 8<<20), Expected: "3\n"}}},
				} {
					on := func(s server) func() error {
						return func() error {
							c.tests[0].Input += "\n" // so that no cache has it
							return s.run(ctx, python.varied().request(c.tests))
						}
					}
					took, err := medians(c.rounds, 0, on(remote), on(local))
					if err != nil {
						return err
					}
					row{
						work: "the NATS queue's overhead on " + c.name, ours: ms(took[0] - took[1]),
						reference: "the whole job on one machine: " + ms(took[1]),
					}.print()
				}
				return nil
			})
		})
	})
}

// cpuTime is what a process has used itself, without its children.
func cpuTime(pid int) time.Duration { return sumTicks(pid, 2) }

// treeCPU is the CPU time of a process and all its descendants, living or not.
func treeCPU(pid int) (total time.Duration) {
	for _, id := range tree(pid) {
		total += sumTicks(id, 4)
	}
	return total
}

// sumTicks adds up the first of a process's CPU times: its own as user and in the kernel, then those of its ended children.
func sumTicks(pid, count int) (total time.Duration) {
	const tick, userField = 10 * time.Millisecond, 11
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for i := userField; i < min(userField+count, len(fields)); i++ {
		ticks, _ := strconv.Atoi(fields[i])
		total += time.Duration(ticks) * tick
	}
	return total
}
