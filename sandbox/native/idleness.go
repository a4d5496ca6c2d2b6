//go:build linux || windows

package native

// idleness calls Spec.Idle on a goroutine of its own, so that the program is still watched while a call blocks.
// Nil does nothing.
type idleness struct {
	latest chan bool
	done   chan struct{}
}

func startIdleness(tell func(idle bool)) *idleness {
	if tell == nil {
		return nil
	}
	i := &idleness{latest: make(chan bool, 1), done: make(chan struct{})}
	go func() {
		defer close(i.done)
		told := false
		for idle := range i.latest {
			if idle != told {
				told = idle
				tell(idle)
			}
		}
	}()
	return i
}

// set replaces any state that has not been told yet.
func (i *idleness) set(idle bool) {
	if i != nil {
		i.withdraw()
		i.latest <- idle
	}
}

// stop waits for the call in progress.
func (i *idleness) stop() {
	if i != nil {
		i.withdraw()
		close(i.latest)
		<-i.done
	}
}

func (i *idleness) withdraw() {
	select {
	case <-i.latest:
	default:
	}
}
