package app

import (
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/server/internal/codapi"
	"github.com/tryout-judge/tryout/server/internal/judge0"
)

// wireDialects puts other services' APIs in front of the runs.
func (a *App) wireDialects(j *judge.Judge) (err error) {
	s, catalog := a.settings, j.Builder().Catalog()
	a.Codapi = &codapi.Service{Runs: a.Runs, Languages: catalog}
	a.Judge0, err = judge0.New(judge0.Options{
		DB: a.db, Runs: a.Runs, Pool: a.Pool, Languages: a.Languages, Catalog: catalog, Log: a.Log,
		Limits: j.Settings(), MaxInput: s.RequestMB << 20, RunsPerMinute: s.RunsPerMinute,
		CallbackHosts: s.Judge0CallbackHosts, KeepTime: s.Judge0KeepTime, KeepBytes: s.Judge0KeepMB << 20,
	})
	return err
}
