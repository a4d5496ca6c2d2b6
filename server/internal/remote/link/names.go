// Package link is what a server and its workers share: the connection to NATS, the names there, and the messages.
//
// JetStream decides which worker has a job: it delivers, waits for signs of progress, and delivers again.
// All else about a job is a Call from the worker to the server, which may be repeated until it is answered.
package link

import (
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/queue"
)

// The names on NATS. A worker's permissions in docs/workers.md spell them too.
const (
	// JobStream is the work queue of Orders. Each Route has a subject beneath JobSubjects, and a consumer.
	JobStream   = "tryout_jobs"
	JobSubjects = "tryout.jobs."
	// TermsBucket holds the Terms under TermsKey.
	TermsBucket = "tryout_terms"
	TermsKey    = "terms"
	// WorkerBucket holds each worker's Presence under its ID.
	WorkerBucket = "tryout_workers"
	// DataBucket is the object store. An object's name is its SHA-256.
	DataBucket = "tryout_data"

	// CallSubject is where the server answers Calls.
	CallSubject = "tryout.calls"
	// CancelSubject carries the ID of an attempt to stop, and TermsSubject the news that the Terms have changed.
	// Both only save time: a worker that misses one finds out within seconds.
	CancelSubject = "tryout.notices.cancel"
	TermsSubject  = "tryout.notices.terms"

	// WorkerInbox keeps the replies to workers apart from those to the server, which workers may not read.
	WorkerInbox = "_INBOX_worker"
)

// HostSuffix follows a language's ID to name the host's own interpreter of a language that has a guest.
const HostSuffix = "@native"

// A Route leads to the workers that offer all that a job needs.
type Route struct {
	Class queue.Class
	// Needs holds languages' IDs, sorted and joined by commas. It leaves out the guests, which every worker has.
	Needs string
}

// Name is that of the route's consumer.
func (r Route) Name() string {
	return strings.TrimSuffix(string(r.Class)+","+r.Needs, ",")
}

// Subject is where the route's jobs are published.
func (r Route) Subject() string { return JobSubjects + r.Name() }

// MetBy reports whether a worker that offers these can take the route's jobs.
func (r Route) MetBy(offers []string) bool {
	for need := range strings.SplitSeq(r.Needs, ",") {
		if need != "" && !slices.Contains(offers, need) {
			return false
		}
	}
	return true
}

// Version is this program's. A server and its workers must have the same, or their verdicts could differ.
func Version() string {
	build, _ := debug.ReadBuildInfo()
	return build.Main.Version
}
