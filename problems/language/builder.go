package language

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tryout-judge/tryout/sandbox"
)

// Options are what a Builder works with.
type Options struct {
	Catalog *Catalog
	Wasm    sandbox.Runner
	// Native returns the native runner, or why there is none. It is called at most once, when first needed.
	Native func() (sandbox.Runner, error)

	CompileTime   time.Duration
	CompileMemory int64
	// IncludeDir holds the headers that checkers expect the judge to supply, such as testlib.h.
	IncludeDir string
	// CacheDir keeps what makes compilers faster. With none, they go the long way.
	CacheDir string
}

// A Builder turns sources into Programs. Compilers run in the sandbox, like the programs they make.
type Builder struct {
	options      Options
	cache        *cache
	programs     sync.Map // from a command's name to its path
	interpreters sync.Map // from a command's name to a func that locates it once

	// Programs can read the shortcuts, so the compilations that are kept lie apart from them.
	shortcuts, kept shelf
	preparing       sync.Mutex
	resident        atomic.Bool
	javac           chan *warmJavac // holds the one, or nil, while nobody is using it
}

// NewBuilder returns a Builder that is safe for concurrent use.
func NewBuilder(options Options) *Builder {
	options.Native = sync.OnceValues(options.Native)
	b := &Builder{options: options, cache: newCache(cacheBytes), javac: make(chan *warmJavac, 1)}
	b.javac <- nil
	if dir := options.CacheDir; dir != "" {
		b.shortcuts = shelf{filepath.Join(dir, "shortcuts"), shortcutBytes}
		b.kept = shelf{filepath.Join(dir, "compiled"), keptBytes}
	}
	return b
}

// StayResident is for a process that will compile much: shortcuts are then made in the background,
// and a Java compiler is kept warm.
func (b *Builder) StayResident() {
	b.resident.Store(true)
}

// Catalog returns the languages in force.
func (b *Builder) Catalog() *Catalog {
	return b.options.Catalog
}

// Native returns the native runner, for a tool that reads untrusted source, or says why there is none.
func (b *Builder) Native() (sandbox.Runner, error) {
	return b.options.Native()
}

// A CompileError is the program's own fault. Every other error from Build is ours.
type CompileError struct {
	Output string
}

func (e *CompileError) Error() string {
	return "does not compile:\n" + e.Output
}

// Available reports why programs in the language cannot run on this machine, if they cannot.
func (b *Builder) Available(l Language) error {
	if l.Guest != "" {
		return nil
	}
	return b.nativeAvailable(l)
}

func (b *Builder) nativeAvailable(l Language) error {
	if _, err := b.options.Native(); err != nil {
		return fmt.Errorf("%s is unavailable: %w", l.Name, err)
	}
	for _, template := range []string{l.compileTemplate(), l.runTemplate()} {
		if name := hostProgram(template); name != "" {
			if _, err := b.lookPath(name); err != nil {
				return fmt.Errorf("%s is unavailable: %s is not installed (run `tryout doctor` for the fix)", l.Name, name)
			}
		}
	}
	return nil
}

// lookPath remembers only what it found, so that a compiler installed later is noticed.
func (b *Builder) lookPath(name string) (string, error) {
	if path, ok := b.programs.Load(name); ok {
		return path.(string), nil
	}
	path, err := exec.LookPath(name)
	if err == nil {
		b.programs.Store(name, path)
	}
	return path, err
}

// hostProgram returns the host's program that a template starts, or "" if it starts none.
func hostProgram(template string) string {
	name := strings.Trim(wordPattern.FindString(template), `"`)
	if strings.Contains(name, "{") || strings.HasPrefix(name, "./") {
		return ""
	}
	return name
}

// Include returns a header from the configured include folder.
func (b *Builder) Include(name string) (sandbox.File, error) {
	if b.options.IncludeDir == "" {
		return sandbox.File{}, fmt.Errorf("%s is missing: put it beside the source, or in a folder named by --include-dir", name)
	}
	header, err := os.ReadFile(filepath.Join(b.options.IncludeDir, name))
	return sandbox.File{Name: name, Content: sandbox.Bytes(header)}, err
}

// Build compiles source, or checks its syntax if it is interpreted. The same source is compiled only once.
func (b *Builder) Build(ctx context.Context, source Source) (*Program, error) {
	l, err := b.options.Catalog.Find(source.Language)
	if err != nil {
		return nil, err
	}
	out, err := l.layOut(source)
	if err != nil {
		return nil, err
	}
	program := &Program{Language: l, builder: b, layout: out}
	if l.Guest == "" {
		return program, program.compile(ctx, source.Flags)
	}
	return program, program.checkSyntax(ctx, source.Engine)
}
