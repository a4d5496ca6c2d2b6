// Package stats is a project's log of runs, in stepik-grader's JSON Lines. It is only ever appended to.
package stats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/local"
)

const (
	ownLog    = "stats.jsonl"
	graderLog = ".grader_stats.jsonl"
)

type line struct {
	Version   int            `json:"v"`
	Time      float64        `json:"ts"`
	Mode      int            `json:"mode"`
	OS        string         `json:"os"`
	Verdicts  map[string]int `json:"verdicts"`
	TotalTime float64        `json:"total_time"`
}

// Append logs a run in one of stepik-grader's modes, with how often each verdict was given.
func Append(project string, mode int, verdicts map[string]int, seconds float64) error {
	path, err := local.Prepare(project, ownLog)
	if err != nil {
		return err
	}
	system := strings.ToUpper(runtime.GOOS[:1]) + runtime.GOOS[1:]
	text, err := json.Marshal(line{1, float64(time.Now().UnixMilli()) / 1000, mode, system, verdicts, seconds})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	// A line that was cut short must not swallow this one.
	last := []byte{'\n'}
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		_, _ = file.ReadAt(last, info.Size()-1)
	}
	if last[0] != '\n' {
		text = append([]byte{'\n'}, text...)
	}
	_, err = file.Write(append(text, '\n'))
	return errors.Join(err, file.Close())
}

// A Summary adds up the log.
type Summary struct {
	TotalRuns     int            `json:"total_runs"`
	ByMode        map[int]int    `json:"by_mode"`
	ByOS          map[string]int `json:"by_os"`
	VerdictTotals map[string]int `json:"verdict_totals"`
	TotalTime     float64        `json:"total_time"`
	// Skipped counts the lines that could not be read.
	Skipped int `json:"skipped_lines"`
}

// Summarise adds up a project's log, together with any that stepik-grader left there.
func Summarise(project string) (Summary, error) {
	s := Summary{ByMode: map[int]int{}, ByOS: map[string]int{}, VerdictTotals: map[string]int{}}
	own, err := local.Path(project, ownLog)
	if err != nil {
		return s, err
	}
	for _, path := range []string{filepath.Join(project, graderLog), own} {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return s, fmt.Errorf("%s is not a file", path)
		}
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
		for raw := range bytes.Lines(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
			s.add(bytes.TrimSpace(raw))
		}
	}
	return s, nil
}

func (s *Summary) add(raw []byte) {
	if len(raw) == 0 {
		return
	}
	var l line
	if json.Unmarshal(raw, &l) != nil || l.Mode == 0 {
		s.Skipped++
		return
	}
	s.TotalRuns++
	s.ByMode[l.Mode]++
	s.ByOS[l.OS]++
	s.TotalTime += l.TotalTime
	for status, count := range l.Verdicts {
		s.VerdictTotals[status] += count
	}
}
