package config

import (
	"cmp"
	"errors"
	"time"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
)

// Task holds the settings of tests in stepik-grader's formats, which have no place for their own.
type Task struct {
	TaskTime     time.Duration `group:"Limits" default:"10s" help:"CPU time of a test in stepik-grader's formats."`
	TaskMemoryMB int64         `group:"Limits" default:"1024" help:"Memory of such a test, in MiB."`
	Encoding     string        `group:"Limits" default:"utf-8" found:"ok" help:"Encoding of such tests and their solutions, such as cp1251."`
}

// Validate is called by the command line's parser.
func (t Task) Validate() error {
	_, err := encodingNamed(t.Encoding)
	return cmp.Or(err, mustBePositive(t))
}

// Course puts valid settings as the readers of problems take them.
func (t Task) Course() formats.Course {
	encoding, _ := encodingNamed(t.Encoding)
	return formats.Course{Limits: problems.Limits{Time: t.TaskTime, Memory: t.TaskMemoryMB << 20}, Encoding: encoding}
}

// Records says what is kept of each run in the working folder.
type Records struct {
	Stats   bool `group:"Records" negatable:"" found:"ok" help:"Add a line to the statistics."`
	History bool `group:"Records" negatable:"" found:"ok" help:"Add each test's result to the history."`
}

// Caching says whether verdicts are kept in the working folder.
type Caching struct {
	Cache *bool `group:"Records" negatable:"" found:"ok" help:"Reuse the verdict of what has not changed (default: only when watching a folder)."`
}

// Comparing holds the settings for ranking solutions by speed.
type Comparing struct {
	Repeats             int     `group:"Comparing" default:"15" help:"Runs of each test."`
	Number              int     `group:"Comparing" default:"1000" help:"Executions in each round of a microbenchmark."`
	MicrobenchMaxCases  int     `group:"Comparing" default:"5" help:"How many tests a microbenchmark uses."`
	SimilarThreshold    float64 `group:"Comparing" default:"1.15" help:"Up to this many times the best median is SIMILAR."`
	MuchSlowerThreshold float64 `group:"Comparing" default:"1.5" help:"Above this many times the best median is MUCH_SLOWER."`
}

// Validate is called by the command line's parser.
func (c Comparing) Validate() error {
	if min(c.Repeats, c.Number, c.MicrobenchMaxCases) < 1 {
		return errors.New("--repeats, --number and --microbench-max-cases must be above zero")
	}
	if c.SimilarThreshold >= 1 && c.MuchSlowerThreshold >= c.SimilarThreshold {
		return nil
	}
	return errors.New("--similar-threshold must be from 1 up to --much-slower-threshold")
}

// Insights holds the rule by which a kind of mistake counts as a habit.
type Insights struct {
	InsightsWindow    int `group:"Insights" default:"10" help:"How many of the latest runs count (N)."`
	InsightsThreshold int `group:"Insights" default:"2" help:"In how many of them a mistake must occur to be active (T)."`
	InsightsStreak    int `group:"Insights" default:"3" help:"After how many runs without it a mistake is archived (K)."`
}

// Validate is called by the command line's parser.
func (i Insights) Validate() error {
	return mustBePositive(i)
}
