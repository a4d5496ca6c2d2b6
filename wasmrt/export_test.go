package wasmrt

import (
	"os"
	"time"
)

func (r *Runner) Worker() *os.Process {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.shared.cmd.Process
}

func (r *Runner) SetStallTime(d time.Duration) { r.stallTime = d }
