package native

import (
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"weak"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/native/internal/view"
	"github.com/tryout-judge/tryout/sandbox/native/internal/wire"
)

// A job is a Spec made ready for any box with the right view.
type job struct {
	spec       sandbox.Spec
	view       view.View
	request    wire.Request
	executable executable
	program    io.WriterTo
	contents   []io.WriterTo
	fileBytes  int64
}

func (r *Runner) newJob(spec sandbox.Spec) (*job, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	j := &job{spec: spec}
	j.request = wire.Request{Path: spec.Args[0], Args: spec.Args, Collect: spec.Collect, Limits: attainable(spec.Limits), ReportIdle: spec.Idle != nil}
	own, isOwn := strings.CutPrefix(spec.Args[0], "./")
	for _, file := range spec.Files {
		announced := wire.File{Name: file.Name, Size: file.Content.Size(), Executable: file.Executable}
		j.fileBytes += announced.Size
		if isOwn && file.Name == path.Clean(own) {
			j.request.Program, j.program = &announced, exactly{file}
			j.request.Program.Executable = true
			j.executable = executable{file.Name, weak.Make(file.Content)}
		} else {
			j.request.Files, j.contents = append(j.request.Files, announced), append(j.contents, exactly{file})
		}
	}
	var hostProgram string
	var err error
	if !isOwn {
		if hostProgram, err = findProgram(spec.Args[0]); err != nil {
			return nil, err
		}
		j.request.Path = hostProgram
	} else if j.program == nil {
		return nil, fmt.Errorf("%s is not among the work folder's files: %w", spec.Args[0], exec.ErrNotFound)
	}
	j.request.Env = environment(hostProgram, spec.Env)
	j.view, err = r.planner.Plan(hostProgram, spec.Toolchain)
	return j, err
}

// environment has nothing of the host's. The program's own folder is on the PATH, for its sibling tools.
func environment(hostProgram string, extra []string) []string {
	dirs := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if dir := filepath.Dir(hostProgram); hostProgram != "" && !slices.Contains(dirs, dir) {
		dirs = slices.Insert(dirs, 0, dir)
	}
	env := []string{"PATH=" + strings.Join(dirs, ":"), "HOME=/tmp", "LANG=C.UTF-8", "TERM=dumb"}
	return override(env, extra)
}

// exactly writes as many bytes of a file as were announced, or fails: the link has no other framing.
type exactly struct{ sandbox.File }

func (e exactly) WriteTo(w io.Writer) (int64, error) {
	reader, err := e.Content.Open()
	if err != nil {
		return 0, fmt.Errorf("reading %s: %w", e.Name, err)
	}
	defer reader.Close()
	n, err := io.CopyN(w, reader, e.Content.Size())
	if err != nil {
		return n, fmt.Errorf("copying %s: %w", e.Name, err)
	}
	return n, nil
}
