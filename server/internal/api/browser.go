package api

import "github.com/tryout-judge/tryout/problems/verdict"

// A BrowserManifest is what a page needs to do free runs itself, just as the server would.
type BrowserManifest struct {
	// Languages is empty if the operator keeps all runs on the server. It leaves out one that is still being packed.
	Languages []BrowserLanguage `json:"languages"`
	// Rules has one entry for each kind of free run.
	Rules []BrowserRules `json:"rules"`

	SourceBytes int64 `json:"source_bytes"`
	SourceFiles int   `json:"source_files"`
	// KeptBytes is how much of each stream a Verdict keeps.
	KeptBytes int `json:"kept_bytes"`
	// ImageTypes gives, by extension, the media types of the files that a Verdict shows.
	ImageTypes map[string]string `json:"image_types"`
	MaxImages  int               `json:"max_images"`
	ImageBytes int               `json:"image_bytes"`
	// ImagesLeftOut is the message of a run that made more.
	ImagesLeftOut string `json:"images_left_out"`
}

// A BrowserLanguage is one that has a guest.
type BrowserLanguage struct {
	Language
	Guest      string   `json:"guest"`
	Extensions []string `json:"extensions"`
	// OutOfMemory is what the guest writes to stderr when it gives up for lack of memory.
	OutOfMemory string `json:"out_of_memory"`
	// HostSyntax says that the server's own interpreter may accept syntax that the guest refuses.
	HostSyntax bool `json:"host_syntax"`
	// Core runs most programs. Rest is the remainder of the library.
	Core Download  `json:"core"`
	Rest *Download `json:"rest,omitempty"`
}

// A Download is a file that never changes.
type Download struct {
	Name      string `json:"name"`
	Size      int64  `json:"size"`
	Integrity string `json:"integrity"`
}

// BrowserRules are the limits of a run, and what to say when it fails.
type BrowserRules struct {
	// Live says that the run reads what is typed, and Traced that its mode is trace.
	Live   bool          `json:"live"`
	Traced bool          `json:"traced"`
	Limits BrowserLimits `json:"limits"`
	// Endings is keyed by the runner's name for a stop. A message may hold {code} or {detail}.
	Endings map[string]Ending `json:"endings"`
}

// BrowserLimits bound one run. Sizes are in bytes.
type BrowserLimits struct {
	CPUMS  int64 `json:"cpu_ms"`
	WallMS int64 `json:"wall_ms"`
	Memory int64 `json:"memory"`
	Output int64 `json:"output"`
	Disk   int64 `json:"disk"`
}

// An Ending is what a Case says of one way to stop.
type Ending struct {
	Status  verdict.Status `json:"status"`
	Message string         `json:"message"`
}
