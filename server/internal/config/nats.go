package config

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// NATS holds the settings that a server and its workers each use to reach the other.
type NATS struct {
	URL          string `name:"nats" group:"Workers" placeholder:"URL" help:"The NATS server through which workers judge, such as tls://nats.example.edu:4222."`
	User         string `name:"nats-user" group:"Workers" placeholder:"NAME" help:"Who to be on it."`
	PasswordFile string `name:"nats-password-file" group:"Workers" type:"path" placeholder:"FILE" help:"A file that holds that user's password."`
	CA           string `name:"nats-ca" group:"Workers" type:"path" placeholder:"FILE" help:"The certificate that signed its own, if the system does not know it."`
	Plain        bool   `name:"nats-plain" group:"Workers" help:"Allow it to be on another machine without TLS, in a network that no student can reach."`
}

// UsesWorkers reports whether --nats was given.
func (n NATS) UsesWorkers() bool { return n.URL != "" }

// Validate is called by the command line's parser. Its errors leave out the URL, which may hold a password.
func (n NATS) Validate() error {
	if !n.UsesWorkers() {
		return nil
	}
	for text := range strings.SplitSeq(n.URL, ",") {
		address, err := url.Parse(strings.TrimSpace(text))
		if err != nil || address.Scheme != "nats" && address.Scheme != "tls" || address.Hostname() == "" {
			return errors.New("--nats must look like tls://nats.example.edu:4222 or nats://127.0.0.1:4222")
		}
		ip, _ := netip.ParseAddr(address.Hostname()) // a name is not loopback
		if address.Scheme != "tls" && !n.Plain && !ip.IsLoopback() && address.Hostname() != "localhost" {
			return fmt.Errorf("--nats: hidden tests would travel to %s unencrypted: use tls://, or --nats-plain in a private network", address.Host)
		}
	}
	return nil
}

// Dispatch holds the settings of a server that leaves judging to workers.
type Dispatch struct {
	NATS
	WorkerTimeout time.Duration `group:"Workers" default:"10s" help:"How long a worker may be silent before its jobs go to another."`
}

// Validate is called by the command line's parser.
func (d Dispatch) Validate() error {
	if d.WorkerTimeout < time.Second {
		return errors.New("--worker-timeout must be at least 1s")
	}
	return d.NATS.Validate()
}

// Worker holds a worker's own settings. Its limits and languages are the server's.
type Worker struct {
	WorkerName      string        `group:"Workers" found:"ok" placeholder:"NAME" help:"What the admin page calls this worker (default: the machine's name)."`
	WorkerCacheMB   int64         `group:"Workers" default:"4096" help:"Disk for problems' data on a worker, in MiB."`
	WorkerDrainTime time.Duration `group:"Workers" default:"20s" help:"How long a stopping worker goes on judging."`
}

// Validate is called by the command line's parser.
func (w Worker) Validate() error {
	if w.WorkerCacheMB <= 0 || w.WorkerDrainTime <= 0 {
		return errors.New("--worker-cache-mb and --worker-drain-time must be above zero")
	}
	return nil
}
