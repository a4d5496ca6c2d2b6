package web

import (
	"net/http"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/socket"
)

const waitHelp = "If true, answer only when there is a result."

func (s *Server) runRoutes() []route {
	return []route{
		{
			"POST runs", anyone, "Start a run",
			exchange(s.startRun).takes(s.MaxProgram).status(http.StatusAccepted, http.StatusOK).query("wait", waitHelp),
		},
		{"GET runs/:id", anyone, "Read a run", reply(s.readRun).query("wait", waitHelp)},
		{"POST runs/:id/cancel", anyone, "Cancel a run", reply(s.cancelRun)},
		{
			"GET ws", anyone, "Open a WebSocket that takes ClientMessage and sends ServerMessage",
			raw(s.openSocket).status(http.StatusSwitchingProtocols),
		},
	}
}

func (s *Server) startRun(c *call, request api.RunRequest) (api.Run, error) {
	wait, err := c.flag("wait")
	if err != nil {
		return api.Run{}, err
	}
	run, err := s.Runs.Start(c.caller, request, false)
	if err != nil {
		return api.Run{}, err
	}
	if wait && !c.await(run.View) {
		run.Cancel() // no one else knows its ID
	}
	return run.State(), nil
}

func (s *Server) readRun(c *call) (api.Run, error) {
	wait, err := c.flag("wait")
	if err != nil {
		return api.Run{}, err
	}
	run, err := s.Runs.Find(c.Param("id"))
	if err != nil {
		return api.Run{}, err
	}
	if wait {
		c.await(run.View)
	}
	return run.State(), nil
}

func (s *Server) cancelRun(c *call) (api.Run, error) {
	run, err := s.Runs.Find(c.Param("id"))
	if err != nil {
		return api.Run{}, err
	}
	run.Cancel()
	c.await(run.View)
	return run.State(), nil
}

// await reports false if the client leaves before the run ends.
func (c *call) await(run runs.View) bool {
	select {
	case <-run.Done():
		if run.State().Result != nil {
			c.Status(http.StatusOK)
		}
		return true
	case <-c.Request.Context().Done():
		return false
	}
}

func (s *Server) openSocket(c *call) error {
	return s.Sockets.Serve(c.Writer, c.Request, socket.Peer{
		Caller:   c.caller,
		Identify: func(token string) (auth.Caller, error) { return s.identify(c, token) },
	})
}
