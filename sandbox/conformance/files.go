package conformance

import (
	"errors"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

func fileScenarios() []scenario {
	return []scenario{
		{"files in folders", filesInFolders},
		{"a file name that leaves the folder", escapingName},
		{"a file that cannot be read", unreadableContent},
		{"a missing program", missingProgram},
		{"collecting regular files only", collecting},
	}
}

// filesInFolders also shows that the files given do not count against the disk limit.
func filesInFolders(s suite) {
	text := strings.Repeat("привет\r\n", 20_000)
	spec := s.program.Spec("read", "data/deep/данные.txt")
	spec.Limits.Disk = 64 << 10
	spec.Files = append(spec.Files, sandbox.File{Name: "empty"}, sandbox.File{
		Name:    "data/deep/данные.txt",
		Content: sandbox.Lazy(int64(len(text)), sandbox.Text(text).Open),
	})
	s.wantOutput(s.run(spec), text)
}

func escapingName(s suite) {
	spec := s.program.Spec("exit")
	spec.Files = append(spec.Files, sandbox.File{Name: "../outside"})
	if _, err := s.runner.Run(s.Context(), spec); err == nil {
		s.Error("the file was accepted")
	}
}

func unreadableContent(s suite) {
	spec := s.program.Spec("read", "lost")
	spec.Files = append(spec.Files, sandbox.File{
		Name:    "lost",
		Content: sandbox.Lazy(10, func() (io.ReadCloser, error) { return nil, errors.New("the disk has failed") }),
	})
	if result, err := s.runner.Run(s.Context(), spec); err == nil {
		s.Errorf("the runner's own failure was reported as %q", result.Stop)
	}
	exitCode(s)
}

func missingProgram(s suite) {
	spec := s.program.Spec()
	spec.Args = []string{"no-such-program"}
	if _, err := s.runner.Run(s.Context(), spec); !errors.Is(err, exec.ErrNotFound) {
		s.Errorf("error = %v, want exec.ErrNotFound", err)
	}
}

// collecting has a program leave files, and links that match the same patterns.
func collecting(s suite) {
	spec := s.program.Spec("leave")
	spec.Collect = []string{"*.out", "sub/*.txt"}
	got := s.run(spec)
	s.wantOutput(got, "left\n")
	want := map[string]string{"a.out": "a", "sub/b.out": "b", "sub/c.txt": "c"}
	var names []string
	for _, file := range got.Files {
		names = append(names, file.Name)
		if content, err := file.Content.ReadAll(); err != nil || string(content) != want[file.Name] {
			s.Errorf("%s holds %.100q (%v), want %q", file.Name, content, err, want[file.Name])
		}
	}
	if !slices.Equal(names, slices.Sorted(maps.Keys(want))) {
		s.Errorf("collected %q", names)
	}
}
