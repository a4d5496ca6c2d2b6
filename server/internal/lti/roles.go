package lti

import "strings"

const vocabulary = "http://purl.imsglobal.org/vocab/lis/v2/"

// A standing is what someone is in a course. One person can be both.
type standing struct{ instructor, learner bool }

// graded leaves out the staff, for whom platforms refuse scores.
func (s standing) graded() bool { return s.learner || !s.instructor }

// standingOf reads roles in the course only: Canvas calls whoever teaches anywhere an Instructor of the institution.
// With institution, the platform is known to mean the course by that vocabulary too.
func standingOf(roles []string, institution bool) (s standing) {
	assistant := false
	for _, role := range roles {
		switch name := courseRole(role, institution); name {
		case "Instructor", "ContentDeveloper", "Administrator":
			s.instructor = true
		case "Learner", "Student":
			s.learner = true
		default:
			assistant = assistant || strings.HasPrefix(role, vocabulary+"membership/Instructor#")
		}
	}
	// Open edX calls a student who moderates the forum a teaching assistant.
	s.instructor = s.instructor || assistant && !s.learner
	return s
}

// courseRole gives the name of a principal role in the course, or "".
func courseRole(role string, institution bool) string {
	if name, ok := strings.CutPrefix(role, vocabulary+"membership#"); ok {
		return name
	}
	if name, ok := strings.CutPrefix(role, vocabulary+"institution/person#"); ok && institution {
		return name
	}
	// The specification still allows a course's roles by their bare names.
	if !strings.Contains(role, ":") {
		return role
	}
	return ""
}
