// Package socket speaks the WebSocket protocol: any number of runs and watches over one connection.
package socket

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/ratelimit"
	"github.com/tryout-judge/tryout/server/internal/runs"
	"github.com/tryout-judge/tryout/server/internal/submissions"
)

// maxPerAddress leaves room for a lecture hall with several tabs each behind one address.
const maxPerAddress = 5000

// Options are what a Hub works with.
type Options struct {
	Runs        *runs.Service
	Submissions *submissions.Service
	Auth        *auth.Service
	// Explain turns any error into one that a caller may read.
	Explain    func(error) *api.Error
	Intake     *ratelimit.Intake
	MaxMessage int64
	// Grace is how long a run outlives a connection that was lost, waiting for a watch.
	Grace time.Duration
}

// A Peer is who opened a connection.
type Peer struct {
	Caller auth.Caller
	// Identify checks the token of an auth message by the rules of the request that opened the connection.
	Identify func(token string) (auth.Caller, error)
}

// A Hub holds the open connections.
type Hub struct {
	options  Options
	upgrader websocket.Upgrader
	corks    sync.Pool
	open     context.Context
	stop     context.CancelFunc
	served   sync.WaitGroup

	mu        sync.Mutex
	count     int
	byAddress map[string]int
}

// NewHub makes a Hub. Its callers check the origin.
func NewHub(options Options) *Hub {
	h := &Hub{options: options, byAddress: map[string]int{}}
	h.upgrader = websocket.Upgrader{
		WriteBufferPool: &sync.Pool{},
		CheckOrigin:     func(*http.Request) bool { return true },
		Error:           func(http.ResponseWriter, *http.Request, int, error) {}, // Serve's caller answers
	}
	h.open, h.stop = context.WithCancel(context.Background())
	return h
}

// Serve takes over a request until its connection ends. It returns an error only if it has sent nothing.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, peer Peer) error {
	leave, err := h.enter(peer.Caller.Address)
	if err != nil {
		return err
	}
	defer leave()
	ws, err := h.upgrader.Upgrade(corker{w, &h.corks}, r, nil)
	if err != nil {
		return api.Invalid("not_a_websocket", "This address takes WebSocket connections only (%v).", err)
	}
	newConnection(h, ws, peer).serve()
	return nil
}

func (h *Hub) enter(address string) (leave func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.open.Err() != nil {
		return nil, api.ShuttingDown()
	}
	if h.byAddress[address] >= maxPerAddress {
		return nil, api.TooMany(time.Minute, "too_many_connections", "The server takes no more connections from your network.")
	}
	h.count++
	h.byAddress[address]++
	h.served.Add(1)
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.count--
		if h.byAddress[address]--; h.byAddress[address] == 0 {
			delete(h.byAddress, address)
		}
		h.served.Done()
	}, nil
}

// Count is the number of open connections.
func (h *Hub) Count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.count
}

// Close ends every connection once it has sent what it owes. All runs must have ended.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.served.Wait()
}
