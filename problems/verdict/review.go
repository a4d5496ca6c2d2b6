package verdict

// A Review says why AI review kept a program from running.
type Review struct {
	// Rejected goes with SANDBOX_VIOLATION. Otherwise the reviewer could not be asked, which is SE.
	Rejected bool `json:"rejected"`
	// Reason is the model's own, and so untrusted text.
	Reason string `json:"reason,omitempty"`
}

// Rejected is the Verdict on a program that AI review found harmful.
func Rejected(reason string) Verdict {
	v := Unjudged(SandboxViolation, "AI review rejected this program, so it was not run: "+reason)
	v.Review = &Review{Rejected: true, Reason: reason}
	return v
}

// Unreviewed is the Verdict on a program that could not be reviewed.
func Unreviewed() Verdict {
	v := Unjudged(SystemError, "AI review is not available, so this program was not run. Try again later.")
	v.Review = &Review{}
	return v
}
