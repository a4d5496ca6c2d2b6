package api

// A Language is what everyone may know of one.
type Language struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases"`
	// File is the name given to code that comes without one, such as "main.py".
	File      string `json:"file"`
	Available bool   `json:"available"`
	// Reason says why the language is not available.
	Reason string `json:"reason,omitempty"`
	// NoWorker says that no connected worker can run the language. Its jobs are taken, and wait for one.
	NoWorker bool `json:"no_worker,omitempty"`
}

// Languages lists the enabled languages.
type Languages struct {
	Languages []Language `json:"languages"`
}
