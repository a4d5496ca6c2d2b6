package web

import "github.com/tryout-judge/tryout/server/internal/codapi"

func (s *Server) codapiRoutes() []route {
	return []route{
		{"POST /codapi/v1/exec", anyone, "Run a program as codapi would", exchange(s.codapiExec).takes(s.MaxProgram)},
		{"HEAD /codapi/v1/health", anyone, "Say whether programs can be run, as newer codapi widgets ask first", raw(s.healthStatus)},
	}
}

func (s *Server) codapiExec(c *call, request codapi.Request) (codapi.Execution, error) {
	return s.Codapi.Exec(c.Request.Context(), c.caller, request)
}
