package judge

import (
	"maps"
	"path"
	"slices"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// What a Verdict carries of a free run's pictures.
const (
	maxImages     = 16
	maxImageBytes = 4 << 20 // all together
	imagesLeftOut = "Some pictures are not shown. A run may have 16, of 4 MiB in all."
)

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg",
	".gif": "image/gif", ".webp": "image/webp", ".svg": "image/svg+xml",
}

func imagePatterns() []string {
	var patterns []string
	for extension := range maps.Keys(imageTypes) {
		patterns = append(patterns, "*"+extension)
	}
	return patterns
}

// images returns the collected files that the program did not come with, as far as they fit.
func images(collected, given []sandbox.File) (found []verdict.Image, leftOut bool) {
	room := int64(maxImageBytes)
	for _, file := range collected {
		size := file.Content.Size()
		old := slices.ContainsFunc(given, func(own sandbox.File) bool { return own.Name == file.Name && own.Content.Size() == size })
		if old || imageTypes[path.Ext(file.Name)] == "" || size == 0 {
			continue
		}
		if size > room || len(found) == maxImages {
			leftOut = true
			continue
		}
		if data, err := file.Content.ReadAll(); err == nil {
			found = append(found, verdict.Image{Name: file.Name, MediaType: imageTypes[path.Ext(file.Name)], Data: data})
			room -= size
		}
	}
	return found, leftOut
}
