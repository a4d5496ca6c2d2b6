package judge

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// FreeRules is how a free run is limited and reported, as data, for a browser that runs a guest itself.
type FreeRules struct {
	Limits sandbox.Limits
	// Endings has one for each way in which a guest fails. A message may hold {code}, the exit code, or {detail}.
	Endings map[sandbox.Stop]Ending

	ImageTypes            map[string]string // media types by extension
	MaxImages, ImageBytes int
	ImagesLeftOut         string
}

// An Ending is what a Case says of one way to stop.
type Ending struct {
	Status  verdict.Status
	Message string
}

// FreeRules describes a free run that takes live input or not, and is traced or not.
func (s Settings) FreeRules(live, traced bool) FreeRules {
	const anyCode = math.MaxInt32
	r := run{limits: s.limits(s.Run), Result: sandbox.Result{ExitCode: anyCode, Detail: "{detail}"}}
	if traced {
		r.limits = withTracingTime(r.limits)
	}
	if live {
		r.limits.Wall += s.InputWait
	}
	rules := FreeRules{
		Limits: r.limits, Endings: map[sandbox.Stop]Ending{},
		ImageTypes: maps.Clone(imageTypes), MaxImages: maxImages, ImageBytes: maxImageBytes, ImagesLeftOut: imagesLeftOut,
	}
	for _, r.Stop = range []sandbox.Stop{
		sandbox.Exited, sandbox.Crashed, sandbox.CPULimit, sandbox.WallLimit,
		sandbox.MemoryLimit, sandbox.OutputLimit, sandbox.DiskLimit, sandbox.Cancelled,
	} {
		status, message := r.status()
		rules.Endings[r.Stop] = Ending{status, strings.ReplaceAll(message, strconv.Itoa(anyCode), "{code}")}
	}
	return rules
}
