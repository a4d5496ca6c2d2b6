package store

// Conditions on the table submissions, about which all services must agree.
const (
	// InReach takes the caller's Course: a session that a learning platform opened gets at nothing outside it.
	InReach = `? IN ('', course_id)`
	// IsGrade leaves out what has no verdict yet, the server's own failures, and what review kept from running.
	IsGrade = `status NOT IN ('', 'SE') AND NOT rejected`
)
