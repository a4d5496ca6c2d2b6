// Package own reads and writes Tryout's own format, which docs/problem-format.md describes.
package own

import "github.com/tryout-judge/tryout/problems/verdict"

// ManifestName is the file that holds a Manifest.
const ManifestName = "problem.toml"

// Version is the newest version of the format.
const Version = 1

// A Manifest is problem.toml. Every key is optional, and has the same name in JSON.
type Manifest struct {
	// Format is the version of the format; absent means 1.
	Format int    `toml:"format,omitempty" json:"format,omitempty"`
	Title  string `toml:"title,omitempty" json:"title,omitempty"`
	// Kind is batch, interactive or submit_answer. Absent means interactive if there is an interactor.
	Kind string `toml:"kind,omitempty" json:"kind,omitempty"`
	// Style is what the tests' inputs are: stdin, arguments, code, function or auto.
	Style string `toml:"style,omitempty" json:"style,omitempty"`
	// Function is what tests of the arguments style call.
	Function string `toml:"function,omitempty" json:"function,omitempty"`
	// SolutionName is the file name under which unittest suites import the solution.
	SolutionName string   `toml:"solution_name,omitempty" json:"solution_name,omitempty"`
	InputFile    string   `toml:"input_file,omitempty" json:"input_file,omitempty"`
	OutputFile   string   `toml:"output_file,omitempty" json:"output_file,omitempty"`
	Languages    []string `toml:"languages,omitempty" json:"languages,omitempty"`
	// Engine is wasm or native.
	Engine string `toml:"engine,omitempty" json:"engine,omitempty"`
	// ShowFeedback lets students read the checker's message on hidden tests.
	ShowFeedback bool `toml:"show_feedback,omitempty" json:"show_feedback,omitempty"`
	// Order lists names or patterns of the tests that run first.
	Order []string `toml:"order,omitempty,multiline" json:"order,omitempty"`

	Limits      Limits       `toml:"limits,omitempty" json:"limits,omitzero"`
	Calibration *Calibration `toml:"calibration,omitempty" json:"calibration,omitempty"`
	// Rates multiply the limits, by language.
	Rates map[string]Rate `toml:"rates,omitempty" json:"rates,omitempty"`
	// Drivers names, by language, the supplied file that runs in place of the student's entry.
	Drivers map[string]string `toml:"drivers,omitempty" json:"drivers,omitempty"`

	Compare    *Compare `toml:"compare,omitempty" json:"compare,omitempty"`
	Checker    *Program `toml:"checker,omitempty" json:"checker,omitempty"`
	Interactor *Program `toml:"interactor,omitempty" json:"interactor,omitempty"`
	Scoring    Scoring  `toml:"scoring,omitempty" json:"scoring,omitzero"`

	// Labels defines or redefines what folders of solutions promise.
	Labels map[string]Label `toml:"labels,omitempty" json:"labels,omitempty"`
	Groups []Group          `toml:"group,omitempty" json:"group,omitempty"`
	Tests  []Test           `toml:"test,omitempty" json:"test,omitempty"`
}

// Limits bound one test. Megabytes are of 2^20 bytes.
type Limits struct {
	TimeMS   int64 `toml:"time_ms,omitempty" json:"time_ms,omitempty"`
	MemoryMB int64 `toml:"memory_mb,omitempty" json:"memory_mb,omitempty"`
	OutputMB int64 `toml:"output_mb,omitempty" json:"output_mb,omitempty"`
}

// A Calibration derives a missing time limit from the slowest accepted solution.
type Calibration struct {
	Multiplier   float64 `toml:"multiplier" json:"multiplier"`
	ResolutionMS int64   `toml:"resolution_ms,omitempty" json:"resolution_ms,omitempty"`
}

// A Rate multiplies the limits for one language.
type Rate struct {
	Time   float64 `toml:"time,omitempty" json:"time,omitempty"`
	Memory float64 `toml:"memory,omitempty" json:"memory,omitempty"`
}

// Compare says how an output is held against the expected one.
type Compare struct {
	Mode     string   `toml:"mode,omitempty" json:"mode,omitempty"`
	Absolute *float64 `toml:"absolute,omitempty" json:"absolute,omitempty"`
	Relative *float64 `toml:"relative,omitempty" json:"relative,omitempty"`
	Flags    []string `toml:"flags,omitempty" json:"flags,omitempty"`
}

// A Program holds the settings of the checker or the interactor, whose files are found by name.
type Program struct {
	// Protocol is script, testlib or kattis. Absent means script for a checker in Python or JavaScript, else testlib.
	Protocol string `toml:"protocol,omitempty" json:"protocol,omitempty"`
	Language string `toml:"language,omitempty" json:"language,omitempty"`
	// Entry is the file to start from, in a program that is a folder.
	Entry          string `toml:"entry,omitempty" json:"entry,omitempty"`
	TimeMS         int64  `toml:"time_ms,omitempty" json:"time_ms,omitempty"`
	RelativePoints bool   `toml:"relative_points,omitempty" json:"relative_points,omitempty"`
}

// Scoring says how a group, or the whole problem, is scored. The model's Scoring explains each field.
type Scoring struct {
	Aggregate     string           `toml:"aggregate,omitempty" json:"aggregate,omitempty"`
	Points        *float64         `toml:"points,omitempty" json:"points,omitempty"`
	Best          *float64         `toml:"best,omitempty" json:"best,omitempty"`
	RejectPoints  float64          `toml:"reject_points,omitempty" json:"reject_points,omitempty"`
	Script        string           `toml:"script,omitempty,multiline" json:"script,omitempty"`
	StopOnFailure bool             `toml:"stop_on_failure,omitempty" json:"stop_on_failure,omitempty"`
	Accept        string           `toml:"accept,omitempty" json:"accept,omitempty"`
	Precedence    []verdict.Status `toml:"precedence,omitempty" json:"precedence,omitempty"`
}

// A Group holds the settings of a folder beneath tests/, or makes a group of the tests that it lists.
type Group struct {
	Name string `toml:"name" json:"name"`
	// Parent is the group that holds this one. Absent means the one whose name comes before the last slash, if any.
	Parent *string `toml:"parent,omitempty" json:"parent,omitempty"`
	// Tests lists names or patterns of tests that belong here, wherever they lie.
	Tests    []string `toml:"tests,omitempty" json:"tests,omitempty"`
	Needs    []string `toml:"needs,omitempty" json:"needs,omitempty"`
	Unscored bool     `toml:"unscored,omitempty" json:"unscored,omitempty"`
	Scoring
}

// A Test with an input or an output is a test in itself. Any other changes the tests that its name or pattern matches.
type Test struct {
	Name    string   `toml:"name,omitempty" json:"name,omitempty"`
	Input   *string  `toml:"input,omitempty,multiline" json:"input,omitempty"`
	Output  *string  `toml:"output,omitempty,multiline" json:"output,omitempty"`
	Style   string   `toml:"style,omitempty" json:"style,omitempty"`
	Visible *bool    `toml:"visible,omitempty" json:"visible,omitempty"`
	Points  *float64 `toml:"points,omitempty" json:"points,omitempty"`
	Limits
	Compare *Compare `toml:"compare,omitempty,inline" json:"compare,omitempty"`
}

// A Label is what a folder of solutions promises about the statuses of their tests.
type Label struct {
	Allowed      []verdict.Status `toml:"allowed" json:"allowed"`
	Required     []verdict.Status `toml:"required,omitempty" json:"required,omitempty"`
	PartialScore bool             `toml:"partial_score,omitempty" json:"partial_score,omitempty"`
	Also         []Promise        `toml:"also,omitempty" json:"also,omitempty"`
}

// A Promise is what a Label adds about the score, or about some of the tests. The model's Promise explains each field.
type Promise struct {
	Within   []string         `toml:"within,omitempty" json:"within,omitempty"`
	Allowed  []verdict.Status `toml:"allowed,omitempty" json:"allowed,omitempty"`
	Required []verdict.Status `toml:"required,omitempty" json:"required,omitempty"`
	Score    []float64        `toml:"score,omitempty" json:"score,omitempty"`
}
