// Package natstest gives tests and the benchmark a real nats-server in their own process.
// It is set up by the very commands and file that docs/workers.md shows, on loopback,
// and with the smallest max_payload that the page allows.
package natstest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// A Server has the users "server" and "worker".
type Server struct {
	dir     string
	port    int
	running *server.Server
}

// Start keeps all the server's files in dir.
func Start(dir string) (*Server, error) {
	_, self, _, _ := runtime.Caller(0)
	page, err := os.ReadFile(filepath.Join(self, "../../../../../docs/workers.md"))
	if err != nil {
		return nil, err
	}
	here := filepath.ToSlash(dir)
	_, section, _ := strings.Cut(string(page), "## NATS with passwords and TLS")
	section = strings.NewReplacer("/etc/nats", here, "/var/lib/nats", here+"/store", "DNS:nats.example.edu", "IP:127.0.0.1").Replace(section)

	commands := exec.Command("sh", "-ec", block(section, "sh"))
	commands.Dir = dir
	if output, err := commands.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	if err := os.WriteFile(filepath.Join(dir, "nats.conf"), []byte(block(section, "conf")), 0o600); err != nil {
		return nil, err
	}
	s := &Server{dir: dir, port: server.RANDOM_PORT}
	return s, s.Resume()
}

func block(page, language string) string {
	_, rest, _ := strings.Cut(page, "```"+language+"\n")
	code, _, _ := strings.Cut(rest, "```")
	return code
}

// Resume starts a server that was stopped, at the same address.
func (s *Server) Resume() error {
	options, err := server.ProcessConfigFile(filepath.Join(s.dir, "nats.conf"))
	if err != nil {
		return err
	}
	options.Host, options.Port, options.NoSigs = "127.0.0.1", s.port, true
	options.MaxPayload = link.LeastPayload
	if s.running, err = server.NewServer(options); err != nil {
		return err
	}
	s.running.Start()
	if !s.running.ReadyForConnections(time.Minute) {
		return errors.New("nats-server did not start")
	}
	s.port = s.running.Addr().(*net.TCPAddr).Port
	return nil
}

// Stop may be called again.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// Wipe removes all that a stopped server has stored.
func (s *Server) Wipe() error { return os.RemoveAll(filepath.Join(s.dir, "store")) }

// Settings connect as that user.
func (s *Server) Settings(user string) config.NATS {
	return config.NATS{
		URL: fmt.Sprint("tls://127.0.0.1:", s.port), User: user,
		PasswordFile: filepath.Join(s.dir, user+".password"), CA: filepath.Join(s.dir, "nats.crt"),
	}
}

// Flags are Settings for a command line.
func (s *Server) Flags(user string) []string {
	n := s.Settings(user)
	return []string{"--nats", n.URL, "--nats-user", n.User, "--nats-password-file", n.PasswordFile, "--nats-ca", n.CA}
}
