package grading

import (
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
)

// Disclosed is the verdict as the terminal prints it. Whoever grades there holds the tests, so none is hidden.
func Disclosed(v verdict.Verdict) verdict.Verdict {
	v.Cases = slices.Clone(v.Cases)
	for i := range v.Cases {
		v.Cases[i].Hidden = false
	}
	return v
}
