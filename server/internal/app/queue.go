package app

import (
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/queue"
	"github.com/tryout-judge/tryout/server/internal/remote/dispatch"
)

// openQueue decides where code runs, for the catalog too: on j, or with --nats on the workers.
func (a *App) openQueue(j *judge.Judge, problems *catalog.Options) (queue.Queue, error) {
	if !a.settings.UsesWorkers() {
		problems.Calibrate = j.Calibrate
		a.Workers = func() api.Workers { return api.Workers{Workers: []api.Worker{}} }
		return queue.NewLocal(j), nil
	}
	var err error
	if a.remote, err = dispatch.Open(a.settings.Dispatch, j, a.Log); err != nil {
		return nil, err
	}
	problems.Calibrate, a.Workers, a.Languages.Offered = a.remote.Calibrate, a.remote.Workers, a.remote.Offered
	return a.remote, nil
}
