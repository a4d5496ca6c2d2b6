package wasi

import "time"

const (
	eventClock = iota
	eventRead
	eventWrite

	subscriptionSize = 48
	eventSize        = 32
	maxSubscriptions = 4 * MaxDescriptors
	clockAbsolute    = 1
)

// A subscription is due after a time, or else when live input comes.
type subscription struct {
	userData uint64
	event    byte
	after    time.Duration
	input    bool
	errno    Errno
}

func (s *System) subscription(record []byte) subscription {
	sub := subscription{userData: le.Uint64(record), event: record[8]}
	subject := uint64(le.Uint32(record[16:]))
	switch sub.event {
	case eventClock:
		var now int64
		now, sub.errno = s.now(subject)
		if le.Uint16(record[40:])&clockAbsolute == 0 {
			now = 0
		}
		if sub.errno == success {
			sub.after = max(0, time.Duration(min(le.Uint64(record[24:]), uint64(Forever)))-time.Duration(now))
		}
	case eventRead, eventWrite:
		if d := s.descriptor(subject); d == nil {
			sub.errno = eBadFile
		} else if sub.event == eventRead && d.device == deviceStdin {
			sub.input, sub.after = true, Forever
		}
	default:
		sub.errno = eInvalid
	}
	return sub
}

func (s *System) poll(m Memory, args []uint64) Errno {
	count := args[2]
	if count == 0 || count > maxSubscriptions {
		return eInvalid
	}
	s.Host.Charge(int(count) * subscriptionSize)
	subscriptions := make([]subscription, count)
	timeout, input := Forever, false
	for i := range count {
		sub := s.subscription(m.Slice(args[0]+i*subscriptionSize, subscriptionSize))
		subscriptions[i], timeout, input = sub, min(timeout, sub.after), input || sub.input
	}

	inputReady := (input || timeout > 0) && s.Host.Wait(input, timeout)
	waited := timeout
	if inputReady {
		waited = 0
	}
	var due uint64
	for _, sub := range subscriptions {
		if sub.after <= waited || sub.input && inputReady {
			event := m.record(args[1]+due*eventSize, eventSize)
			le.PutUint64(event, sub.userData)
			le.PutUint16(event[8:], uint16(sub.errno))
			event[10] = sub.event
			due++
		}
	}
	m.put32(args[3], int(due))
	return success
}
