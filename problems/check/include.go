package check

import (
	"bytes"
	"path"
	"slices"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/sandbox"
)

const testlibHeader = "testlib.h"

// withTestlib adds testlib.h to sources that include it and come without it.
func withTestlib(builder *language.Builder, files []sandbox.File) (_ []sandbox.File, used bool, _ error) {
	for _, file := range files {
		text, err := file.Content.ReadAll()
		if err != nil {
			return nil, false, err
		}
		used = used || includesTestlib(text)
	}
	if !used || slices.ContainsFunc(files, func(file sandbox.File) bool { return path.Base(file.Name) == testlibHeader }) {
		return files, used, nil
	}
	header, err := builder.Include(testlibHeader)
	return language.Overlay(files, header), true, err
}

func includesTestlib(source []byte) bool {
	for line := range bytes.Lines(bytes.TrimPrefix(source, []byte(bom))) {
		directive, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#"))
		if ok && bytes.HasPrefix(bytes.TrimSpace(directive), []byte("include")) && bytes.Contains(directive, []byte(testlibHeader)) {
			return true
		}
	}
	return false
}
