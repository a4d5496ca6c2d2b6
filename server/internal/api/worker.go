package api

import "time"

// Workers lists the machines that judge for the server.
type Workers struct {
	// Enabled is false for a server that judges on its own machine.
	Enabled bool `json:"enabled"`
	// Connected says whether the server can reach NATS.
	Connected bool `json:"connected"`
	// Version is the server's, which every worker must have.
	Version string   `json:"version"`
	Workers []Worker `json:"workers"`
}

// WorkerState says whether a worker takes jobs.
type WorkerState string

// A draining worker is finishing its jobs before it stops. A refused one has another version than the server.
const (
	WorkerReady    WorkerState = "ready"
	WorkerDraining WorkerState = "draining"
	WorkerRefused  WorkerState = "refused"
)

// A Worker is one `tryout worker` that has been heard from lately.
type Worker struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	Version string      `json:"version"`
	State   WorkerState `json:"state"`
	// Languages holds the IDs of those that it can run.
	Languages []string `json:"languages"`
	Threads   int      `json:"threads"`
	Busy      int      `json:"busy"`
	// Judged counts its jobs since StartedAt.
	Judged    int64     `json:"judged"`
	StartedAt time.Time `json:"started_at"`
}
