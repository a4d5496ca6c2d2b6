package api

// Site is what a page needs to know of the server before anyone signs in.
type Site struct {
	// NeedsSetup holds until the first superuser exists.
	NeedsSetup bool `json:"needs_setup"`
	// OpenRegistration says that one can register without a join code.
	OpenRegistration bool `json:"open_registration"`
}

// Health is the answer of /healthz.
type Health struct {
	Status string `json:"status"`
}

// Load is the state of the queue.
type Load struct {
	Threads int `json:"threads"`
	Busy    int `json:"busy"`
	// Active counts the unfinished runs and submissions, of at most MaxActive.
	Active    int `json:"active"`
	MaxActive int `json:"max_active"`
	// Waiting counts those among them that have not had a core yet.
	Waiting int `json:"waiting"`
}

// An OEmbed tells a platform that strips scripts how to frame a page. See https://oembed.com.
type OEmbed struct {
	Version      string `json:"version"`
	Type         string `json:"type"`
	ProviderName string `json:"provider_name"`
	ProviderURL  string `json:"provider_url"`
	Title        string `json:"title"`
	HTML         string `json:"html"`
	Width        int    `json:"width"`
	Height       int    `json:"height"`
}
