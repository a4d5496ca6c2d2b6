// Package app wires the server's services together, and starts and stops them in order.
package app

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/tryout-judge/tryout/frontend"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/library"
	"github.com/tryout-judge/tryout/server/internal/accounts"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/browser"
	"github.com/tryout-judge/tryout/server/internal/catalog"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/languages"
	"github.com/tryout-judge/tryout/server/internal/lti"
	"github.com/tryout-judge/tryout/server/internal/metrics"
	"github.com/tryout-judge/tryout/server/internal/origin"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/remote/dispatch"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/store"
	"github.com/tryout-judge/tryout/server/internal/submissions"
	"github.com/tryout-judge/tryout/server/internal/web"
	"github.com/tryout-judge/tryout/server/internal/workbench"
)

// An App is a server that has its data open.
type App struct {
	web.Options
	settings config.Server
	source   catalog.Source
	web      *web.Server
	db       *store.DB
	release  func() error
	remote   *dispatch.Queue // nil without --nats
}

// Open claims the data folder and prepares every service. Nothing runs until Serve.
func Open(settings config.Server, j *judge.Judge, log *slog.Logger) (*App, error) {
	a := &App{settings: settings, source: catalog.Library{FS: library.FS()}}
	a.Log = log
	if settings.Problems != "" {
		if _, err := os.Stat(settings.Problems); err != nil {
			return nil, fmt.Errorf("--problems: %w", err)
		}
		a.source = catalog.NewCheckout(settings.Problems, settings.Course(), j.Builder().Catalog(), settings.ShowTests)
	}
	var err error
	if a.Origins, err = origin.NewPolicy(settings.PublicURL, hosts(settings), settings.EmbedOrigins); err != nil {
		return nil, err
	}
	dir := datadir.Dir(settings.Data)
	if a.release, err = dir.Claim(); err != nil {
		return nil, err
	}
	if a.db, err = store.Open(dir.Database()); err != nil {
		return nil, errors.Join(err, a.release())
	}
	if err := a.wire(dir, j); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// hosts adds the name that the server was told to listen on.
func hosts(settings config.Server) []string {
	return append([]string{settings.Addr}, settings.AllowedHosts...)
}

func (a *App) wire(dir datadir.Dir, j *judge.Judge) error {
	s, limits := a.settings, j.Settings()
	secret, err := dir.Secret()
	if err != nil {
		return err
	}
	if a.Languages, err = languages.Open(a.db, j.Builder()); err != nil {
		return err
	}
	a.Browser = browser.NewService(j, a.Log)
	problems := catalog.Options{
		DB: a.db, Dir: dir, Signer: secret, Languages: j.Builder().Catalog(),
		Upload: formats.Limits{Bytes: s.UploadMB << 20, Files: s.UploadFiles}, Log: a.Log,
	}
	if s.Problems == "" {
		problems.Order = library.IDs()
	}
	jobs, err := a.openQueue(j, &problems)
	if err != nil {
		return err
	}
	if a.Problems, err = catalog.Open(problems); err != nil {
		return err
	}
	a.Metrics, a.Auth = metrics.New(), auth.New(a.db, secret)
	a.LTI = lti.New(lti.Options{DB: a.db, Auth: a.Auth, Signer: secret, Problems: a.Problems, Key: dir.LTIKey, Log: a.Log})
	a.Accounts = accounts.New(a.db, a.Auth, accounts.Options{
		OpenRegistration: s.Registration == "open", RegistrationsPerHour: s.RegistrationsPerHour, LoginsPerMinute: s.LoginsPerMinute,
	})
	a.Pool = runs.NewPool(jobs, s.MaxActiveRuns, a.Metrics.Job)
	a.Review = a.newReview()
	a.Runs = runs.NewService(a.Pool, a.Problems, a.Review, ratelimit.NewQuota("runs", s.RunsPerMinute, s.GuestsPerAddress),
		runs.Limits{Tests: s.RequestTests, Bytes: s.RequestMB << 20, CPU: s.RequestTime})
	if err := a.wireDialects(j); err != nil {
		return err
	}
	a.Submissions = submissions.New(submissions.Options{
		DB: a.db, Auth: a.Auth, Problems: a.Problems, Pool: a.Pool, Review: a.Review, Log: a.Log, GuestsPerAddress: s.GuestsPerAddress,
		Quota: ratelimit.NewQuota("submissions", s.SubmitsPerMinute, s.GuestsPerAddress), OnWorkers: a.remote != nil,
	})
	if err := a.wireLearning(dir, j.Builder()); err != nil {
		return err
	}
	a.Hints = a.newHints()
	a.Workbench = workbench.New(workbench.Options{
		DB: a.db, Problems: a.Problems, Submissions: a.Submissions, Pool: a.Pool, MaxFiles: s.UploadFiles,
	})

	a.Pages, a.TrustedProxies, a.TestLimits, a.ReconnectGrace = frontend.Handler(), s.TrustedProxies, limits.Test, s.ReconnectTime
	a.MaxProgram, a.MaxUpload = maxProgram(limits, s.RequestMB<<20), s.UploadMB<<20
	if a.web, err = web.New(a.Options); err != nil {
		return err
	}
	a.Metrics.Watch(a.Pool.Load, a.web.Sockets.Count)
	return nil
}

// maxProgram has room for the largest program with the largest input, and for the largest answer.
// JSON spells a line break with two bytes, and many encoders spell a letter that is not ASCII with three times its bytes.
func maxProgram(limits judge.Settings, input int64) int64 {
	const otherFields = 1 << 20
	return max(2*(limits.SourceSize*int64(limits.SourceFiles)+input), 3*input, 2*limits.Test.Output) + otherFields
}

// Close gives up the data folder.
func (a *App) Close() error {
	if a.remote != nil {
		a.remote.Close()
	}
	return errors.Join(a.db.Close(), a.release())
}
