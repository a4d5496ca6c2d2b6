package auth

import "sync"

type watchers struct {
	mu    sync.Mutex
	users map[chan<- struct{}]string
}

// Notify signals on changed, which needs a buffer of one, whenever the user's rights may have changed, until Forget.
// It is for connections that outlive the request which identified them. A second call replaces the first.
func (s *Service) Notify(changed chan<- struct{}, userID string) {
	s.watchers.mu.Lock()
	defer s.watchers.mu.Unlock()
	if s.watchers.users == nil {
		s.watchers.users = map[chan<- struct{}]string{}
	}
	s.watchers.users[changed] = userID
}

// Forget undoes Notify.
func (s *Service) Forget(changed chan<- struct{}) {
	s.watchers.mu.Lock()
	defer s.watchers.mu.Unlock()
	delete(s.watchers.users, changed)
}

// Changed tells a user's open connections to Recheck.
func (s *Service) Changed(userID string) {
	s.watchers.mu.Lock()
	defer s.watchers.mu.Unlock()
	for changed, watched := range s.watchers.users {
		if watched != userID {
			continue
		}
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}
