package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// JSON decodes a file into v, which is left as it is if there is no such file.
func (n Node) JSON(v any) {
	if !n.Exists() {
		return
	}
	text := n.bytes()
	err := json.Unmarshal(text, v)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		n.Failf(":%d: %w", 1+bytes.Count(text[:bad.Offset], []byte("\n")), bad)
	} else if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		n.Failf(": the value of %q is of the wrong type: %s", strings.TrimPrefix(bad.Field, "."), bad.Value)
	}
	n.Fail(err)
}

// Seconds converts a time limit that the file gives, rounding to milliseconds.
func (n Node) Seconds(seconds float64) time.Duration {
	return time.Duration(n.amount("time", math.Ceil(seconds*1000-1e-6))) * time.Millisecond
}

// Megabytes converts a limit of size that the file gives, rounding up to whole ones.
func (n Node) Megabytes(megabytes float64) int64 { return n.amount("size", math.Ceil(megabytes)) << 20 }

func (n Node) amount(what string, value float64) int64 {
	if value >= 0 && value <= math.MaxInt32 {
		return int64(value)
	}
	n.Fail(fmt.Errorf("a limit of %s is out of range: give a positive amount", what))
	return 0
}

// Languages keeps the shipped ones among the languages that the file allows. An empty ID is one that is not.
func (n Node) Languages(names []string, id func(string) string) []string {
	var ids []string
	for _, shippedID := range LanguageIDs() {
		if slices.ContainsFunc(names, func(name string) bool { return id(name) == shippedID }) {
			ids = append(ids, shippedID)
		}
	}
	if len(names) > 0 && len(ids) == 0 {
		n.Refuse("solutions in %s", strings.Join(names, " or "))
	}
	return ids
}
