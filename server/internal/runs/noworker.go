package runs

import (
	"slices"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// NoWorker says whether the run waits for a worker that can run it.
// It repeats the latest status with the news, since a run can lose its worker in any phase.
func (r *Run) NoWorker(missing bool) {
	var status api.ServerMessage
	r.mu.Lock()
	for _, status = range slices.Backward(r.messages) {
		if status.Type == api.ServerStatus {
			break
		}
	}
	r.mu.Unlock()
	status.NoWorker, status.Position = missing, 0
	r.record(status, func() { r.state.NoWorker = missing })
}
