//go:build soak

package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

var (
	soakTime   = flag.Duration("for", 30*time.Minute, "how long to go on")
	soakCores  = flag.Float64("cores", 0.5, "how much CPU the server may use, on average")
	soakBinary = flag.String("binary", "../../../bin/tryout", "the program to soak")
)

const (
	// settling is how long the server keeps a finished run. Until then, it is meant to grow.
	settling      = 15 * time.Minute
	reconnectTime = 2 * time.Second
	peopleAtOnce  = 6
)

// A soak is what the activities share.
type soak struct {
	rootPassword string

	mu        sync.Mutex
	submitted map[string]verdict.Status
}

// TestSoak goes through all the activities in a new order, round after round, and reads the gauges between rounds.
func TestSoak(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	flags := append([]string{"--problems", t.TempDir(), "--judge0-keep-time=1m", "--reconnect-time=" + reconnectTime.String()}, unthrottled...)
	servertest.Check(t, bench{Binary: *soakBinary}.serve(t.Context(), flags, func(s server) error {
		visitor := servertest.Client{T: t, URL: s.url}
		root := visitor.SetUp(s.setupToken())
		root.Publish("sum", 5)
		k := &soak{rootPassword: root.Password, submitted: map[string]verdict.Status{}}

		var readings []reading
		done, began := 0, time.Now()
		for time.Since(began) < *soakTime {
			done += k.round(t, visitor, s.process.Pid, began)
			time.Sleep(reconnectTime)
			k.awaitIdle(visitor)
			readings = append(readings, readGauges(s, temporary, time.Since(began)))
			fmt.Printf("%v; %d activities\n", readings[len(readings)-1], done)
		}
		k.checkSubmissions(visitor)
		fmt.Printf("%d activities and %d submissions, on %.2f cores\n", done, len(k.submitted), treeCPU(s.process.Pid).Seconds()/time.Since(began).Seconds())
		checkGrowth(t, readings)
		if t.Failed() {
			return errors.New("the soak failed")
		}
		return nil
	}))
}

func (k *soak) round(t *testing.T, visitor servertest.Client, pid int, began time.Time) (done int) {
	var deck []activity
	for _, a := range k.activities() {
		for range a.times {
			deck = append(deck, a)
		}
	}
	var people errgroup.Group
	people.SetLimit(peopleAtOnce)
	for _, i := range rand.Perm(len(deck)) {
		time.Sleep(time.Duration(float64(treeCPU(pid))/(*soakCores)) - time.Since(began))
		people.Go(func() error {
			t.Run(deck[i].name, func(t *testing.T) { deck[i].do(servertest.Client{T: t, URL: visitor.URL}) })
			return nil
		})
	}
	_ = people.Wait() // a failure is the test's
	return len(deck)
}

// root signs in afresh, since an access token does not last a whole soak.
func (k *soak) root(c servertest.Client) servertest.Client {
	return c.SignIn("root", k.rootPassword)
}

// expect notes the verdict that a submission must have at the end.
func (k *soak) expect(id string, want verdict.Status) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.submitted[id] = want
}

func (k *soak) awaitIdle(c servertest.Client) {
	root := k.root(c)
	servertest.Eventually(c.T, "every run to end", func() bool {
		return servertest.Call[api.Load](root, "GET queue", nil).Active == 0
	})
}

func (k *soak) checkSubmissions(c servertest.Client) {
	root, found := k.root(c), map[string]verdict.Status{}
	for after, more := "", true; more; more = after != "" {
		page := servertest.Call[api.Submissions](root, "GET submissions?after="+after, nil)
		for _, s := range page.Submissions {
			found[s.RunID] = s.Verdict
		}
		after = page.Next
	}
	for id, want := range k.submitted {
		if found[id] != want {
			c.T.Errorf("the submission %s is listed as %q, want %s", id, found[id], want)
		}
	}
}
