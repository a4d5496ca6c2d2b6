package manual

import (
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tryout-judge/tryout/server/internal/cli/clitest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

// Each page that has code blocks has a transcript of its name, which must take every one of them.
func TestExamples(t *testing.T) {
	t.Parallel()
	project, err := filepath.Abs(root)
	servertest.Check(t, err)
	for _, p := range readManual(t) {
		r := &reader{blocks: p.blocks, taken: map[string]bool{}}
		t.Cleanup(func() { r.reportLeft(t, p.name) })
		if _, err := os.Stat(transcript(p.name)); errors.Is(err, fs.ErrNotExist) {
			r.started = true
			continue
		}
		testscript.Run(t, testscript.Params{
			Files: []string{transcript(p.name)},
			Setup: func(env *testscript.Env) error {
				r.t, r.started = env.T().(testing.TB), true
				env.Setenv("PROJECT", project)
				env.Setenv("TRYOUT_ADDR", "127.0.0.1:0")
				return clitest.Setup(env)
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"save": r.save, "shell": r.shell, "shows": r.shows, "socket": r.socket, "omit": r.omit,
				"swap": r.swap, "serve": r.serve, "model": r.model, "nats": r.nats,
			},
		})
	}
}

func transcript(page string) string { return "testdata/" + page + ".txtar" }

// A reader follows one page. Its commands name a block by WORDS that no other block of the page holds.
type reader struct {
	t       testing.TB
	started bool // false for a page that -run leaves out
	blocks  []string
	taken   map[string]bool
	swaps   []string
	server  servertest.Client
}

func (r *reader) reportLeft(t *testing.T, page string) {
	if !r.started || r.t != nil && r.t.Failed() {
		return
	}
	for _, block := range r.blocks {
		if !r.taken[block] {
			t.Errorf("%s must run this example, or omit it with the reason:\n%s", transcript(page), block)
		}
	}
}

func (r *reader) take(ts *testscript.TestScript, words string) string {
	found := slices.DeleteFunc(slices.Clone(r.blocks), func(block string) bool { return !strings.Contains(block, words) })
	if len(found) != 1 {
		ts.Fatalf("%d of the page's blocks hold %q", len(found), words)
	}
	r.taken[found[0]] = true
	return strings.NewReplacer(r.swaps...).Replace(found[0])
}

// swap OLD NEW replaces a text in the blocks that are taken from now on.
func (r *reader) swap(_ *testscript.TestScript, _ bool, args []string) {
	r.swaps = append(r.swaps, args[0], args[1])
}

// omit WORDS REASON takes a block that is not run here.
func (r *reader) omit(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: omit WORDS REASON")
	}
	r.take(ts, args[0])
}

// save WORDS FILE adds a block to the end of a file.
func (r *reader) save(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[1])
	before, _ := os.ReadFile(path) // the file may be new
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o700))
	ts.Check(os.WriteFile(path, append(before, r.take(ts, args[0])...), 0o600))
}

//go:embed testdata/prelude.sh
var prelude string

// manualsAddress has a port of four digits, and those that the system gives to the tests have five.
var manualsAddress = regexp.MustCompile(`(localhost|127\.0\.0\.1):\d{4}\b`)

// shell WORDS runs a block in bash, up to the first failure. One that begins with "$ " is a command and what it shows.
func (r *reader) shell(ts *testscript.TestScript, mustFail bool, args []string) {
	script, shown := r.take(ts, args[0]), ""
	if session, ok := strings.CutPrefix(script, "$ "); ok {
		script, shown, _ = strings.Cut(session, "\n")
	}
	if address := manualsAddress.FindString(script); address != "" {
		ts.Fatalf("%s is not the test's own: start what stands in for it", address)
	}
	if err := ts.Exec("bash", "-c", prelude+script); (err != nil) != mustFail {
		ts.Fatalf("the example ended with: %v", err)
	}
	expectShown(ts, "stdout", shown)
}

// shows WORDS STREAM expects a block within the last command's stdout or stderr.
func (r *reader) shows(ts *testscript.TestScript, _ bool, args []string) {
	expectShown(ts, args[1], r.take(ts, args[0]))
}

func expectShown(ts *testscript.TestScript, stream, shown string) {
	if !strings.Contains(gist(ts.ReadFile(stream)), gist(shown)) {
		ts.Fatalf("the page shows otherwise:\n%s", shown)
	}
}

var timing = regexp.MustCompile(`[\d.]+ ms`)

// gist leaves out spacing, timings and the order of JSON's keys.
func gist(text string) string {
	var value any
	if json.Unmarshal([]byte(text), &value) == nil {
		sorted, _ := json.Marshal(value) // it has just been JSON
		return string(sorted)
	}
	return strings.Join(strings.Fields(timing.ReplaceAllString(text, "")), " ")
}
