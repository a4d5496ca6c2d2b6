package language

import (
	"context"
	_ "embed"
	"slices"

	"github.com/tryout-judge/tryout/sandbox"
)

//go:embed jdk/Training.java
var trainingSource []byte

// archiveFlags map an archive where it was made for, which saves rewriting it, and keep complaints about it off stdout.
var archiveFlags = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0", "-Xlog:disable",
}

// jvmShortcuts start javac and java from archives of the JDK's classes that each loads, already parsed and verified.
// No archive holds a student's class, and a JVM that one does not suit starts without it.
func (p *Program) jvmShortcuts(ctx context.Context, javac, java []string) (compile, run shortcut) {
	const list, archive = "classes.list", "classes.jsa"
	training := []sandbox.File{{Name: "Training.java", Content: sandbox.Bytes(trainingSource)}}
	compileTraining := sandbox.Spec{
		Args:  []string{javac[0], "-J-XX:DumpLoadedClassList=" + list, "-proc:none", "-d", ".", "Training.java"},
		Files: training, Collect: []string{list, "*.class"},
	}
	runTraining := sandbox.Spec{
		Args: []string{java[0], "-XX:DumpLoadedClassList=" + list, "-cp", ".", "Training"}, Collect: []string{list},
	}
	// With a class path that holds nothing, the archive takes the JDK's classes alone.
	dump := sandbox.Spec{
		Args:    []string{java[0], "-Xshare:dump", "-XX:+UseG1GC", "-Xmx256m", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + archive},
		Collect: []string{archive},
	}
	from := func(prefix string, steps ...sandbox.Spec) shortcut {
		path := p.prepared(ctx, archive, slices.Concat(steps, []sandbox.Spec{dump})...)
		if path == "" {
			return shortcut{}
		}
		s := shortcut{folder: p.builder.shortcuts.dir}
		for _, flag := range append([]string{"-XX:SharedArchiveFile=" + path}, archiveFlags...) {
			s.flags = append(s.flags, prefix+flag)
		}
		return s
	}
	return from("-J", compileTraining), from("", compileTraining, runTraining)
}
