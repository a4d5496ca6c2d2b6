package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/worker"
)

type workerCommand struct {
	config.NATS
	config.Worker
	config.Machine
	config.Logging
}

// Validate is called by the command line's parser.
func (c workerCommand) Validate() error {
	if !c.UsesWorkers() {
		return errors.New("give --nats, with the same NATS server as `tryout serve --nats` has")
	}
	return cmp.Or(c.NATS.Validate(), c.Worker.Validate(), c.Machine.Validate())
}

// Run judges until the first Ctrl+C or SIGTERM, and then drains.
func (c workerCommand) Run(ctx context.Context) error {
	log := c.Logger(os.Stderr)
	cache, err := os.UserCacheDir()
	if err != nil {
		return fmt.Errorf("finding a folder for problems' data: %w", err)
	}
	cache = filepath.Join(cache, "tryout", "workers")
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return err
	}
	// The limits here are never used: the server's replace them.
	e, err := engines.Open(config.Judging{Machine: c.Machine}, log, cache)
	if err != nil {
		return err
	}
	defer e.Close()
	if err := e.Warm(ctx, log); err != nil || ctx.Err() != nil {
		return err
	}
	if c.WorkerName == "" {
		if c.WorkerName, err = os.Hostname(); err != nil {
			return fmt.Errorf("%w: give --worker-name", err)
		}
	}
	return worker.Run(ctx, worker.Options{
		NATS: c.NATS, Worker: c.Worker, Builder: e.Judge.Builder(), Threads: e.Judge.Settings().Threads,
		CacheDir: cache, Version: link.Version(), Log: log,
	})
}
