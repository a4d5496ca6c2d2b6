package language

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/sandbox/pylib"
)

// modulesFolder is where the host's Python finds the modules that the guest has in its library.
const modulesFolder = ".tryout-modules"

// Traced returns a Python program that leaves a trace of each of its runs in pylib.TraceFile.
func (p *Program) Traced() *Program {
	return &Program{Language: p.Language, CompileOutput: p.CompileOutput, builder: p.builder, layout: p.layout, engines: p.engines, traced: true}
}

// MayDraw reports whether the program may import turtle.
func (p *Program) MayDraw() bool {
	return p.Language.ID == Python && mentionsTurtle(p.files)
}

func mentionsTurtle(files []sandbox.File) bool {
	return slices.ContainsFunc(files, func(file sandbox.File) bool {
		if extension := path.Ext(file.Name); extension != ".py" && extension != ".py3" {
			return false
		}
		source, _ := file.Content.ReadAll() // a file that cannot be read fails the run
		return bytes.Contains(source, []byte("turtle"))
	})
}

// launch puts the tracer, if there is to be one, before the script in an interpreter's command.
func (p *Program) launch(command []string) []string {
	if !p.traced {
		return command
	}
	return slices.Insert(command, max(1, slices.Index(command, operand(p.sources[0]))), "-m", pylib.Tracer)
}

// withModules gives the host's Python our turtle and tracer, if the run may need them.
func (p *Program) withModules(spec sandbox.Spec) sandbox.Spec {
	if p.Language.ID == Python && (p.traced || mentionsTurtle(spec.Files)) {
		spec.Files = slices.Concat(spec.Files, moduleFiles())
		spec.Env = append(slices.Clip(spec.Env), "PYTHONPATH="+modulesFolder)
	}
	return spec
}

var moduleFiles = sync.OnceValue(func() (files []sandbox.File) {
	// Nothing fails in an embedded tree.
	_ = fs.WalkDir(pylib.Modules(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if content, err := fs.ReadFile(pylib.Modules(), name); err == nil {
			files = append(files, sandbox.File{Name: modulesFolder + "/" + name, Content: sandbox.Bytes(content)})
		}
		return nil
	})
	return files
})
