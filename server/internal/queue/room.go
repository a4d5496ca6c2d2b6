package queue

import "context"

// Jobs that have had a whole turn share a place, or a few slow ones would keep all the quick ones out.
const slowJobsPerPlace = 4

// AwaitRoom returns once the class has fewer jobs that want a core than there are cores.
// A worker takes no more until then, and so leaves them to other workers. A run at a prompt takes no room.
func (s *Scheduler) AwaitRoom(ctx context.Context, class Class) error {
	s.mu.Lock()
	if s.hasRoom(class) {
		s.mu.Unlock()
		return ctx.Err()
	}
	if s.room[class] == nil {
		s.room[class] = make(chan struct{})
	}
	room := s.room[class]
	s.mu.Unlock()
	select {
	case <-room:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (s *Scheduler) hasRoom(class Class) bool {
	taken := 0
	for c := range s.pressing {
		switch {
		case c.share.class != class, len(c.since) == 0 && s.holdsBack(c.share):
		case c.used >= turnLength && c.asked > len(c.since):
			taken++
		default:
			taken += slowJobsPerPlace
		}
	}
	return taken < s.threads*slowJobsPerPlace
}

// press records that a job has asked for more cores, or given some back.
func (s *Scheduler) press(c *Claim, more int) {
	if c.asked += more; c.asked > 0 {
		s.pressing[c] = struct{}{}
	} else {
		delete(s.pressing, c)
	}
	if class := c.share.class; s.room[class] != nil && s.hasRoom(class) {
		close(s.room[class])
		delete(s.room, class)
	}
}
