// Package browser gives pages what they need to do free runs on the visitor's own processor: the guests as
// downloads, and a manifest of the judge's rules. A server offers them, or Export writes them out as static files.
package browser

import (
	"context"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/engines"
)

// A Packer returns a guest's downloads. That may take minutes the first time.
type Packer func(ctx context.Context, guest string) (engines.Pack, error)

// newManifest has no languages yet.
func newManifest(settings judge.Settings) api.BrowserManifest {
	free := settings.FreeRules(false, false)
	return api.BrowserManifest{
		Languages: []api.BrowserLanguage{},
		Rules: []api.BrowserRules{
			rulesOf(settings, false, false), rulesOf(settings, true, false), rulesOf(settings, false, true), rulesOf(settings, true, true),
		},
		SourceBytes: settings.SourceSize, SourceFiles: settings.SourceFiles, KeptBytes: verdict.KeptBytes,
		ImageTypes: free.ImageTypes, MaxImages: free.MaxImages, ImageBytes: free.ImageBytes, ImagesLeftOut: free.ImagesLeftOut,
	}
}

func rulesOf(settings judge.Settings, live, traced bool) api.BrowserRules {
	free := settings.FreeRules(live, traced)
	l := free.Limits
	rules := api.BrowserRules{
		Live: live, Traced: traced,
		Limits:  api.BrowserLimits{CPUMS: l.CPU.Milliseconds(), WallMS: l.Wall.Milliseconds(), Memory: l.Memory, Output: l.Output, Disk: l.Disk},
		Endings: map[string]api.Ending{},
	}
	for stop, ending := range free.Endings {
		rules.Endings[string(stop)] = api.Ending(ending)
	}
	return rules
}

// withGuests lists the languages in force that a browser can run.
func withGuests(j *judge.Judge) (found []language.Language) {
	for _, l := range j.Builder().Catalog().All() {
		if l.Guest != "" && !l.Disabled {
			found = append(found, l)
		}
	}
	return found
}

func describe(l language.Language, pack engines.Pack) api.BrowserLanguage {
	described := api.BrowserLanguage{
		Language: api.Language{ID: l.ID, Name: l.Name, Aliases: append([]string{}, l.Aliases...), File: l.Main, Available: true},
		Guest:    l.Guest, Extensions: l.Extensions, OutOfMemory: l.OutOfMemory, Core: downloadOf(pack.Core),
	}
	if pack.Rest != nil {
		described.Rest = new(downloadOf(*pack.Rest))
	}
	return described
}

func downloadOf(file engines.PackFile) api.Download {
	return api.Download{Name: file.Name, Size: file.Size, Integrity: file.Integrity}
}

func filesOf(pack engines.Pack) []engines.PackFile {
	if pack.Rest == nil {
		return []engines.PackFile{pack.Core}
	}
	return []engines.PackFile{pack.Core, *pack.Rest}
}
