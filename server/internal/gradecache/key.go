package gradecache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// key covers the problem as it was loaded and not its folder, so an edit to one solution leaves its neighbours cached.
func (c *Cache) key(job judge.Job) (string, error) {
	p := job.Problem
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{c.basis, job.Language, job.Entry, job.Files, p}); err != nil {
		return "", err
	}
	files := slices.Clone(job.Files)
	for _, supplied := range p.Supplied {
		files = append(files, supplied.File)
	}
	for _, program := range []*problems.Program{p.Checker, p.Interactor} {
		if program != nil {
			files = append(files, program.Files...)
		}
	}
	contents := []*sandbox.Blob{job.Answer}
	for _, file := range files {
		contents = append(contents, file.Content)
	}
	for _, test := range p.Tests {
		contents = append(contents, test.Input, test.Expected)
	}
	for _, content := range contents {
		size, err := content.WriteTo(hash)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "\x00%d\x00", size)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// host changes when the machine's toolchain for the job's language does, or a package is installed for it.
// A pass in WebAssembly owes nothing to that, which saves asking the interpreter.
func (c *Cache) host(job judge.Job, v verdict.Verdict) string {
	builder := c.judge.Builder()
	l, err := builder.Catalog().Find(job.Language)
	if err != nil || v.Status.Passed() && !slices.ContainsFunc(v.Cases, func(c verdict.Case) bool { return c.Engine == verdict.Native }) {
		return ""
	}
	var places []string
	if l.Guest != "" {
		interpreter, _ := builder.Interpreter(l) // its absence is a state too
		places = append([]string{interpreter.Path}, interpreter.Folders...)
	} else {
		for _, template := range []string{l.Compile, l.Run} {
			name, _, _ := strings.Cut(template, " ")
			path, _ := exec.LookPath(name)
			places = append(places, path)
		}
	}
	for i, place := range places {
		places[i] = stamp(place)
	}
	return strings.Join(places, "\n")
}

func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return path
	}
	return fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano())
}
