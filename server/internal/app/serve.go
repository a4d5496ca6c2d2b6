package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// A checkout that takes longer than this to read fills in while the server is already answering.
	firstPassWait = 10 * time.Second
	// closeWait is how long requests get to finish once all judging has.
	closeWait = 2 * time.Second
)

// Serve answers on listener, calling ready just before it begins. When ctx ends it drains:
// it takes no new work, finishes what it can in the drain time, and leaves the rest stored for the next start.
func (a *App) Serve(ctx context.Context, listener net.Listener, ready func()) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var background sync.WaitGroup
	followed := make(chan struct{})
	background.Go(func() { a.Problems.Follow(ctx, a.source, func() { close(followed) }) })
	select {
	case <-followed:
	case <-time.After(firstPassWait):
	}

	server := &http.Server{
		Handler: a.web, ReadHeaderTimeout: 15 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelError),
	}
	err := a.Submissions.Resume()
	if err == nil {
		background.Go(a.Submissions.Rejudge)
		background.Go(func() { a.LTI.SendGrades(ctx) })
		ready()
		background.Go(func() {
			defer stop()
			if err = server.Serve(listener); errors.Is(err, http.ErrServerClosed) {
				err = nil
			}
		})
		<-ctx.Done()
	}
	stop()
	a.drain(server)
	background.Wait()
	return err
}

// drain goes on answering while jobs finish, so that their owners get their verdicts.
func (a *App) drain(server *http.Server) {
	a.Log.Info("stopping", "unfinished", a.Pool.Load().Active)
	judging, cancel := context.WithTimeout(context.Background(), a.settings.DrainTime)
	defer cancel()
	a.Pool.Drain(judging)
	a.web.Sockets.Close()
	answering, cancel := context.WithTimeout(context.Background(), closeWait)
	defer cancel()
	if server.Shutdown(answering) != nil {
		_ = server.Close() // only the listener's closing can fail, and that is done
	}
	a.Judge0.Close(answering)
}
