package language

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// shortcutBytes is room for about eight precompiled headers.
const shortcutBytes = 1 << 30

// A shortcut makes a command that we know faster, and changes nothing about its result.
type shortcut struct {
	flags []string
	// folder holds the files that the flags name, if they name any.
	folder string
}

func (s shortcut) apply(spec sandbox.Spec) sandbox.Spec {
	spec.Args = slices.Insert(slices.Clone(spec.Args), 1, s.flags...)
	if s.folder != "" {
		spec.Toolchain = append(slices.Clone(spec.Toolchain), s.folder)
	}
	return spec
}

// isProgram reports whether a command starts that program, or a version of it such as g++-14.
func isProgram(args []string, name string) bool {
	base := strings.TrimSuffix(filepath.Base(args[0]), ".exe")
	return base == name || strings.HasPrefix(base, name+"-")
}

// prepared returns the path of the named file that steps make, each from the files of the one before, or "" if
// there is none. It is made the second time that it is wanted, by one caller, while the others go the long way.
func (p *Program) prepared(ctx context.Context, name string, steps ...sandbox.Spec) string {
	b := p.builder
	var all sandbox.Spec
	for _, step := range steps {
		all.Args, all.Files = append(all.Args, step.Args...), append(all.Files, step.Files...)
	}
	all.Env, all.Toolchain = p.Language.Env, p.Language.Toolchain
	k, err := b.cacheKey(verdict.Native, all)
	if err != nil {
		return ""
	}
	if b.shortcuts.has(k) {
		return b.shortcuts.file(k, name)
	}
	if !b.shortcuts.askedBefore(k) || !b.preparing.TryLock() {
		return ""
	}
	if b.resident.Load() {
		go b.prepare(context.WithoutCancel(ctx), k, p.Language, steps)
		return ""
	}
	b.prepare(ctx, k, p.Language, steps)
	return b.shortcuts.file(k, name)
}

// prepare may fail unnoticed: that only costs time later.
func (b *Builder) prepare(ctx context.Context, k key, l Language, steps []sandbox.Spec) {
	defer b.preparing.Unlock()
	var made []sandbox.File
	for _, step := range steps {
		step.Files, step.Env, step.Toolchain, step.Limits = slices.Concat(step.Files, made), l.Env, l.Toolchain, b.compilerLimits()
		result, err := b.run(ctx, verdict.Native, step)
		if err != nil || result.Stop == sandbox.Cancelled {
			return
		}
		if made = result.Files; !result.Succeeded() {
			made = nil // an empty entry keeps it from being tried again
			break
		}
	}
	_ = b.shortcuts.put(k, made...)
}
