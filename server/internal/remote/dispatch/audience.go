package dispatch

import (
	"slices"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/replay"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
)

// An audience tells a job's Observer of each thing once, however many attempts report it.
type audience struct {
	observer judge.Observer
	problem  *problems.Problem

	compiling, running bool
	cases, told        int // of this attempt, and of any
	screens            map[judge.Stream]*replay.Screen
}

func newAudience(job judge.Job) *audience {
	return &audience{observer: job.Observer, problem: job.Problem, screens: map[judge.Stream]*replay.Screen{}}
}

func (a *audience) restart() {
	a.cases = 0
	for _, screen := range a.screens {
		screen.Restart()
	}
}

func (a *audience) tell(e link.Event) {
	switch o := a.observer; {
	case e.Compiling && o.Compiling != nil && !a.compiling:
		a.compiling = true
		o.Compiling()
	case e.Running != nil && o.Running != nil && !a.running:
		a.running = true
		o.Running(*e.Running)
	case e.Output != nil && o.Output != nil:
		stream := e.Output.Stream
		if a.screens[stream] == nil {
			a.screens[stream] = &replay.Screen{To: streamWriter{o, stream}}
		}
		_, _ = a.screens[stream].Write(e.Output.Data) // a streamWriter never fails
	case e.Case != nil && o.Case != nil:
		if a.cases++; a.cases > a.told {
			a.told = a.cases
			o.Case(*e.Case)
		}
	case e.Checking != nil && o.Checking != nil && a.problem != nil:
		// The judge drops a test's group when it runs only the visible ones.
		i := slices.IndexFunc(a.problem.Tests, func(t problems.Test) bool {
			return t.Name == e.Checking.Test && (t.Group == e.Checking.Group || e.Checking.Group == "")
		})
		if i >= 0 {
			o.Checking(a.problem.Tests[i], sandbox.Bytes(e.Checking.Output))
		}
	}
}

type streamWriter struct {
	observer judge.Observer
	stream   judge.Stream
}

func (w streamWriter) Write(data []byte) (int, error) {
	w.observer.Output(w.stream, data)
	return len(data), nil
}
