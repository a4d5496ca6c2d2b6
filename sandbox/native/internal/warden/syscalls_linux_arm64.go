package warden

// allowedOldCalls is empty: arm64 has only the newer form of each call.
func allowedOldCalls() []uint32 { return nil }
