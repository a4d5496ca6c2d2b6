//go:build soak

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/tryout-judge/tryout/server/internal/datadir"
)

// A gauge is something that a server must not gather.
type gauge struct {
	name string
	read func(s server, temporary string) float64
	// slack is the growth that pools and garbage collection explain.
	slack float64
}

var gauges = []gauge{
	// Garbage comes and goes by as much as the live heap, which would hide a leak or pass for one.
	// A process's share of mapped files changes with what else runs on the machine.
	{"MB besides files and garbage", func(s server, _ string) float64 {
		heap := s.heap()
		return treeMemory(s.process.Pid, "Pss_Anon|Pss_Shmem") - (heap.held - heap.live)
	}, 20},
	{"MB live heap", func(s server, _ string) float64 { return s.heap().live }, 8},
	{"descriptors", entriesOf("fd"), 10},
	{"threads", entriesOf("task"), 8},
	{"processes", func(s server, _ string) float64 { return float64(len(tree(s.process.Pid))) }, 2},
	{"temporary files", temporaryFiles, 0},
}

// A reading has a value for each of the gauges, taken while the server is idle.
type reading struct {
	at     time.Duration
	values []float64
}

func readGauges(s server, temporary string, at time.Duration) reading {
	r := reading{at: at}
	for _, g := range gauges {
		r.values = append(r.values, g.read(s, temporary))
	}
	return r
}

func (r reading) String() string {
	parts := make([]string, len(gauges))
	for i, g := range gauges {
		parts[i] = fmt.Sprintf("%.0f %s", r.values[i], g.name)
	}
	return fmt.Sprintf("%v: %s", r.at.Round(time.Second), strings.Join(parts, ", "))
}

// checkGrowth compares the first third of the settled readings with the last. A leak raises the least that a gauge shows.
func checkGrowth(t *testing.T, readings []reading) {
	settled := slices.DeleteFunc(readings, func(r reading) bool { return r.at < settling })
	third := len(settled) / 3
	if third < 3 {
		fmt.Printf("Growth was not judged: that takes nine rounds after the first %v.\n", settling)
		return
	}
	for i, g := range gauges {
		least := func(readings []reading) float64 {
			return slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(a.values[i], b.values[i]) }).values[i]
		}
		early, late := least(settled[:third]), least(settled[len(settled)-third:])
		fmt.Printf("%s: %.0f, then %.0f\n", g.name, early, late)
		if late > early+g.slack {
			t.Errorf("%s grew from %.0f to %.0f", g.name, early, late)
		}
	}
}

// A heap is in MB. What it holds includes garbage, and pages that are free but not yet returned.
type heap struct{ held, live float64 }

func (s server) heap() heap {
	response, err := http.Get(s.url + "/metrics")
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(response.Body)
	if err != nil {
		panic(err)
	}
	mb := func(name string) float64 {
		return families["go_memstats_"+name+"_bytes"].Metric[0].GetGauge().GetValue() / 1e6
	}
	// The collector next runs at twice what it last found alive.
	return heap{held: mb("heap_sys") - mb("heap_released"), live: mb("next_gc") / 2}
}

func entriesOf(folder string) func(server, string) float64 {
	return func(s server, _ string) (count float64) {
		for _, id := range tree(s.process.Pid) {
			entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/%s", id, folder)) // it may have just ended
			count += float64(len(entries))
		}
		return count
	}
}

// temporaryFiles counts what lies in the temporary folder, but of the data folder there only its scratch space.
func temporaryFiles(_ server, temporary string) (count float64) {
	var walk fs.WalkDirFunc
	walk = func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), dataPrefix) {
			_ = filepath.WalkDir(datadir.Dir(path).Scratch(), walk)
			return fs.SkipDir
		}
		count++
		return nil
	}
	_ = filepath.WalkDir(temporary, walk) // walk returns no error
	return count
}
