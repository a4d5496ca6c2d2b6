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

// Decode is api.Decode on the address's account, for JSON that takes up to limit bytes in memory.
func (in *Intake) Decode(address string, r io.Reader, limit int64, into any) error {
	m := &meter{intake: in, address: address}
	defer m.release()
	return api.Decode(r, into, func(bytes int) error {
		if m.taken+int64(bytes) > limit {
			return api.BodyTooLarge(limit)
		}
		return m.hold(bytes)
	})
}

// Read counts all that read takes from r against the address, until it returns.
func (in *Intake) Read(address string, r io.Reader, read func(io.Reader) error) error {
	m := &meter{intake: in, address: address}
	defer m.release()
	return read(io.TeeReader(r, m))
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

// A meter is one request's part of an Intake.
type meter struct {
	intake  *Intake
	address string
	taken   int64
}

func (m *meter) owed() int64 { return max(0, m.taken-freeBytes) }

func (m *meter) hold(bytes int) error {
	before := m.owed()
	if m.taken += int64(bytes); m.owed() > before && !m.intake.add(m.address, m.owed()-before) {
		return api.TooMany(time.Second, "rate_limited", "Too many large requests are arriving at once. Send this one again.")
	}
	return nil
}

func (m *meter) Write(p []byte) (int, error) { return len(p), m.hold(len(p)) }

func (m *meter) release() { m.intake.add(m.address, -m.owed()) }
