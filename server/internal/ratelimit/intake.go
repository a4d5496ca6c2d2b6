package ratelimit

import (
	"io"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
)

const (
	// freeBytes of each request are not counted, so ordinary ones pass whatever others are sending.
	freeBytes = 64 << 10
	// intakeShares is how many addresses can use their whole share at once.
	intakeShares = 4
)

// An Intake bounds the memory of requests that are still arriving, which no other limit has yet seen.
type Intake struct {
	share int64

	mu        sync.Mutex
	total     int64
	byAddress map[string]int64
}

// NewIntake lets each address be sending share bytes at once.
func NewIntake(share int64) *Intake {
	return &Intake{share: share, byAddress: map[string]int64{}}
}

// Decode is api.Decode on the address's account.
func (in *Intake) Decode(address string, r io.Reader, into any) error {
	return in.Read(address, r, func(r io.Reader) error { return api.Decode(r, into) })
}

// Read counts all that read takes from r against the address, until it returns.
func (in *Intake) Read(address string, r io.Reader, read func(io.Reader) error) error {
	m := &meter{intake: in, address: address, source: r, free: freeBytes}
	defer func() { in.add(address, -m.held) }()
	return read(m)
}

// add reports whether the bytes fit. They are counted either way.
func (in *Intake) add(address string, bytes int64) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.total += bytes
	if in.byAddress[address] += bytes; in.byAddress[address] == 0 {
		delete(in.byAddress, address)
	}
	return in.byAddress[address] <= in.share && in.total <= intakeShares*in.share
}

type meter struct {
	intake     *Intake
	address    string
	source     io.Reader
	free, held int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	owed := max(0, int64(n)-m.free)
	m.free, m.held = max(0, m.free-int64(n)), m.held+owed
	if owed > 0 && !m.intake.add(m.address, owed) {
		return 0, api.TooMany(time.Second, "rate_limited", "Too many large requests are arriving at once. Send this one again.")
	}
	return n, err
}
