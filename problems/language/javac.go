package language

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

//go:embed jdk/Compiler.java
var compilerSource []byte

// The warm compiler is replaced after so many programs, and stopped when idle or when one takes too long.
// A program that it does not finish goes to javac, whose limits then decide.
const (
	warmPrograms = 500
	warmIdle     = 5 * time.Minute
	warmPatience = 10 * time.Second
	warmLifetime = 24 * time.Hour
	warmReply    = 32 << 20
)

// A warmJavac is a Java compiler that stays running in the sandbox, since most of javac's time goes on starting.
type warmJavac struct {
	requests io.Writer
	replies  io.Reader
	alive    context.Context
	stop     func()
	timer    *time.Timer // calls stop
	programs int
}

// compileWarm reports false if the program must go to javac instead.
func (p *Program) compileWarm(ctx context.Context) (compilation, bool) {
	b := p.builder
	if !b.resident.Load() || p.Language.compileTemplate() != "javac "+javacArguments {
		return compilation{}, false
	}
	sources, ok := p.plainJavaSources()
	if !ok {
		return compilation{}, false
	}
	var w *warmJavac
	select {
	case w = <-b.javac:
		defer func() { b.javac <- w }()
	case <-ctx.Done():
		return compilation{}, false
	}
	if w == nil || w.alive.Err() != nil {
		w = p.startJavac()
	}
	w.timer.Reset(warmPatience)
	made, err := w.compile(sources)
	w.timer.Reset(warmIdle)
	if w.programs++; err != nil || w.programs == warmPrograms {
		w.stop()
	}
	return made, err == nil
}

// plainJavaSources lists names and texts in turn, unless javac would have more to do than read them as UTF-8.
func (p *Program) plainJavaSources() (sources []string, ok bool) {
	for _, name := range p.sources {
		text, err := p.file(name).Content.ReadAll()
		if err != nil || !utf8.Valid(text) {
			return nil, false
		}
		sources = append(sources, name, string(text))
	}
	return sources, !slices.ContainsFunc(p.files, func(file sandbox.File) bool { return strings.HasSuffix(file.Name, ".class") })
}

func (p *Program) startJavac() *warmJavac {
	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	alive, cancel := context.WithCancel(context.Background())
	w := &warmJavac{requests: requests, replies: replies, alive: alive}
	w.stop = func() {
		cancel()
		_, _ = requests.Close(), replies.Close()
	}
	w.timer = time.AfterFunc(warmIdle, w.stop)

	spec := sandbox.Spec{
		Args:  strings.Fields("java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms16m -Xmx256m -XX:+ExitOnOutOfMemoryError Compiler.java"),
		Files: []sandbox.File{{Name: "Compiler.java", Content: sandbox.Bytes(compilerSource)}},
		Env:   p.Language.Env, Toolchain: p.Language.Toolchain, Live: stdin, Stdout: stdout, Limits: p.builder.compilerLimits(),
	}
	spec.Limits.CPU, spec.Limits.Wall, spec.Limits.Output = warmPrograms*warmPatience, warmLifetime, warmPrograms*warmReply
	go func() {
		defer w.stop()
		_, _ = p.builder.run(alive, verdict.Native, spec)
	}()
	return w
}

func (w *warmJavac) compile(sources []string) (compilation, error) {
	if _, err := w.requests.Write(appendList(appendList(nil, strings.Fields(javacOptions)), sources)); err != nil {
		return compilation{}, err
	}
	reply, err := readList(io.LimitReader(w.replies, warmReply))
	if err != nil || len(reply) < 2 || len(reply)%2 != 0 {
		return compilation{}, errors.Join(errors.New("the compiler gave no whole reply"), err)
	}
	var output Excerpt
	_, _ = output.Write(reply[1])
	made := compilation{failed: string(reply[0]) != "ok", output: output.Note()}
	for class := range slices.Chunk(reply[2:], 2) {
		made.artifacts = append(made.artifacts, sandbox.File{Name: string(class[0]), Content: sandbox.Bytes(class[1])})
	}
	return made, sandbox.CheckFiles(made.artifacts)
}

// A list is its count and then each item after its length, as Java's DataInputStream reads numbers.
func appendList(data []byte, items []string) []byte {
	data = binary.BigEndian.AppendUint32(data, uint32(len(items)))
	for _, item := range items {
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(item))), item...)
	}
	return data
}

func readList(r io.Reader) (items [][]byte, err error) {
	var count, length uint32
	for err = binary.Read(r, binary.BigEndian, &count); err == nil && count > 0; count-- {
		if err = binary.Read(r, binary.BigEndian, &length); err == nil {
			item := make([]byte, min(length, warmReply))
			_, err = io.ReadFull(r, item)
			items = append(items, item)
		}
	}
	return items, err
}
