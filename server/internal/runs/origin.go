package runs

import (
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// keptInput is how much of a free run's input its Origin has.
const keptInput = 4 << 10

// An Origin is the server's own record of what a run was asked to do.
type Origin struct {
	Source  api.Source
	Problem string
	// Input is the start of a free run's, whether prepared or typed.
	Input string
}

func originOf(request api.RunRequest) Origin {
	origin := Origin{Source: request.Source, Problem: request.Problem}
	if request.Stdin != nil {
		origin.addInput(*request.Stdin)
	}
	return origin
}

func (o *Origin) addInput(data string) {
	// A copy, or the start would keep all of a large input in memory.
	o.Input += strings.Clone(data[:min(len(data), keptInput-len(o.Input))])
}

// Origin says what the run was asked to do.
func (h *Handle) Origin() Origin {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.origin
}
