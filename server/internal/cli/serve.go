package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/tryout-judge/tryout/frontend"
	"github.com/tryout-judge/tryout/server/internal/app"
	"github.com/tryout-judge/tryout/server/internal/config"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

type serveCommand struct {
	config.Server
	config.Judging
}

// Validate is called by the command line's parser.
func (c serveCommand) Validate() error {
	return cmp.Or(c.Server.Validate(), c.Judging.Validate())
}

// Run serves until the first Ctrl+C or SIGTERM, and then drains.
func (c serveCommand) Run(ctx context.Context) error {
	if err := frontend.Ensure(ctx, os.Stderr); err != nil {
		return err
	}
	log := c.Logger(os.Stderr)
	secrets := []string{c.Data}
	if c.Problems != "" {
		secrets = append(secrets, c.Problems)
	}
	if c.UsesWorkers() && (c.Lint == nil || !*c.Lint) {
		c.Native = "off" // the workers run everything but the linter
	}
	e, err := engines.Open(c.Judging, log, secrets...)
	if err != nil {
		return err
	}
	defer e.Close()
	server, err := app.Open(c.Server, e.Judge, log)
	if err != nil {
		return err
	}
	defer server.Close()
	// Review promises to see every program.
	if c.BrowserRuns == "auto" && !c.AIReview {
		server.Browser.Offer(e.Pack)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --addr", err)
	}
	defer listener.Close()

	if !c.UsesWorkers() {
		if err := e.Warm(ctx, log); err != nil || ctx.Err() != nil {
			return err
		}
	}
	site, err := server.Accounts.Site()
	if err != nil {
		return err
	}
	return server.Serve(ctx, listener, func() {
		address := cmp.Or(strings.TrimSuffix(c.PublicURL, "/"), localURL(listener.Addr().(*net.TCPAddr)))
		log.Info("serving", "addr", listener.Addr().String(), "data", c.Data)
		fmt.Println("Tryout is at", address)
		// The link is a secret, so it stays out of the log.
		if site.NeedsSetup {
			fmt.Printf("Create the first administrator at %s/setup#%s\n", address, server.Accounts.SetupToken())
		}
	})
}

func localURL(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port)
	}
	return "http://" + addr.String()
}
