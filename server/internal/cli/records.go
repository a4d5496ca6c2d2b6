package cli

import (
	"errors"
	"fmt"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/gradecache"
	"github.com/tryout-judge/tryout/server/internal/history"
	"github.com/tryout-judge/tryout/server/internal/stats"
)

// project is the folder whose cache, statistics and history are used.
const project = "."

// record keeps what the settings ask for. Failing to never fails the run.
func record(settings config.Records, run history.Run) {
	if len(run.Cases) == 0 {
		return
	}
	if settings.Stats {
		verdicts, seconds := map[string]int{}, 0.0
		for _, c := range run.Cases {
			verdicts[c.Status]++
			seconds += c.TimeMS / 1000
		}
		if err := stats.Append(project, run.Mode, verdicts, seconds); err != nil {
			warn("the statistics were not recorded: " + err.Error())
		}
	}
	if settings.History {
		if err := withHistory(func(h *history.History) error { return h.Record(run) }); err != nil {
			warn("the history was not recorded: " + err.Error())
		}
	}
}

func withHistory(work func(*history.History) error) error {
	h, err := history.Open(project)
	if err != nil {
		return err
	}
	if err := h.CarryOver(); err != nil {
		warn(err.Error())
	}
	return errors.Join(work(h), h.Close())
}

type clearCommand struct {
	Cache   clearCacheCommand   `cmd:"" help:"Delete the cached verdicts."`
	History clearHistoryCommand `cmd:"" help:"Delete the history, or one task's."`
	Consent clearConsentCommand `cmd:"" help:"Withdraw your consent to send code for AI hints."`
}

type clearCacheCommand struct{}

func (clearCacheCommand) Run() error {
	if err := gradecache.Clear(project); err != nil {
		return err
	}
	fmt.Println("The cache is empty.")
	return nil
}

type clearHistoryCommand struct {
	Task string `arg:"" optional:"" help:"A task, as tryout insights names it."`
}

func (c clearHistoryCommand) Run() error {
	var count int64
	if history.Exists(project) {
		err := withHistory(func(h *history.History) (err error) {
			count, err = h.Purge(c.Task)
			return err
		})
		if err != nil {
			return err
		}
	}
	fmt.Println("Results deleted:", count)
	return nil
}
