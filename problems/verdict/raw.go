package verdict

// Raw is what a program did, uncut and byte for byte. A Case has it only if its job asked.
type Raw struct {
	Stdout []byte  `json:"stdout,omitempty"`
	Stderr []byte  `json:"stderr,omitempty"`
	WallMS float64 `json:"wall_ms"`
	// Signal is the one that made the program crash.
	Signal int `json:"signal,omitempty"`
}

// Size counts the bytes of output. A nil Raw has none.
func (r *Raw) Size() int64 {
	if r == nil {
		return 0
	}
	return int64(len(r.Stdout) + len(r.Stderr))
}
