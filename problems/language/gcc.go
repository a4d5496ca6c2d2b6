package language

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/sandbox"
)

// gccShortcut links with gold and, for C++, starts from a precompiled header.
func (p *Program) gccShortcut(ctx context.Context, args []string) shortcut {
	var s shortcut
	choosesLinker := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-fuse-ld") })
	// Some builds of MinGW include gold, though it cannot link for Windows.
	if compiler, err := p.builder.lookPath(args[0]); err == nil && !choosesLinker && runtime.GOOS != "windows" {
		if _, err := exec.LookPath(filepath.Join(filepath.Dir(compiler), "ld.gold")); err == nil {
			s.flags = []string{"-fuse-ld=gold"}
		}
	}
	header := p.sharedHeader()
	if header == "" || !isProgram(args, "g++") {
		return s
	}
	const name = "precompiled.h"
	precompile := []string{args[0]}
	for _, arg := range args[1:] {
		if codeFlag.MatchString(arg) {
			precompile = append(precompile, arg)
		}
	}
	path := p.prepared(ctx, name, sandbox.Spec{
		Args:  append(precompile, "-x", "c++-header", name),
		Files: []sandbox.File{{Name: name, Content: sandbox.Text(header)}}, Collect: []string{name, name + ".gch"},
	})
	if path != "" {
		// If the flags do not suit the precompiled form, g++ reads the text beside it.
		s.flags, s.folder = append(s.flags, "-include", path), p.builder.shortcuts.dir
	}
	return s
}

// sharedHeader is the header that every source could start with, or "" if they differ.
func (p *Program) sharedHeader() string {
	var shared string
	for i, name := range p.sources {
		source, _ := p.file(name).Content.ReadAll()
		header := headerFor(source)
		if i > 0 && header != shared {
			return ""
		}
		shared = header
	}
	return shared
}

var (
	codeFlag = regexp.MustCompile(`^-([DUO].+|std=|[fgm]|pthread)`)
	// preambleItem is blank space, a comment, a pragma that tunes the compiler, or a system header.
	preambleItem = regexp.MustCompile(`^(?:\s+|//[^\n\\]*\n|(?s:/\*.*?\*/)|` +
		`(#[ \t]*pragma[ \t]+GCC[ \t]+(?:optimize|target)[\w \t"(),.=-]{1,200}?)[ \t]*(?:\r?\n|//[^\n\\]*\n)|` +
		`#[ \t]*include[ \t]*<([\w./+]+)>)`)
)

// The headers that are worth precompiling. Few, so that few combinations of them are ever made.
const everything = "bits/stdc++.h"

var slowHeaders = []string{"iostream", "vector", "algorithm"}

// headerFor returns the text to precompile for a source: its opening pragmas, and those slow headers that it
// includes before anything could change their meaning. It declares nothing that the source would not have had.
func headerFor(source []byte) string {
	var header strings.Builder
	var included []string
	for {
		item := preambleItem.FindSubmatch(source)
		if item == nil || (item[1] != nil && len(included) > 0) {
			break
		}
		if item[1] != nil {
			header.WriteString(string(item[1]) + "\n")
		}
		if item[2] != nil {
			included = append(included, string(item[2]))
		}
		source = source[len(item[0]):]
	}
	chosen := []string{everything}
	if !slices.Contains(included, everything) {
		chosen = slices.DeleteFunc(slices.Clone(slowHeaders), func(name string) bool { return !slices.Contains(included, name) })
	}
	if len(chosen) == 0 {
		return ""
	}
	for _, name := range chosen {
		header.WriteString("#include <" + name + ">\n")
	}
	return header.String()
}
