package auth

import (
	"crypto/rand"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// courseLife is never extended: only a new launch shows that the platform still grants the role.
const courseLife = 12 * time.Hour

// A Seat is what a learning platform has let someone into.
type Seat struct {
	Course string
	// Problem is that of the activity, if one was opened.
	Problem    string
	Instructor bool
}

func (s Seat) role() api.Role {
	if s.Instructor {
		return api.RoleTeacher
	}
	return api.RoleUser
}

// Instructs reports whether the caller is an instructor in the course of their session.
func (c Caller) Instructs() bool { return c.Course != "" && c.Is(api.RoleTeacher) }

// StartCourseSession signs in a user whom a platform has vouched for. It also returns the credential's ID.
func (s *Service) StartCourseSession(tx *store.Tx, userID string, seat Seat) (session api.Session, id string, err error) {
	id = rand.Text()
	if err := insertSession(tx, id, userID, InCourse, seat, courseLife); err != nil {
		return session, id, err
	}
	held, err := findCredential(tx, id)
	return s.session(held), id, err
}

// EndCourseSessions ends the sessions in some courses, and returns their users.
// Call Service.Changed for each once the transaction has committed.
func EndCourseSessions(tx *store.Tx, courses []string) ([]string, error) {
	return store.All(tx, store.Column[string],
		`DELETE FROM credentials WHERE course_id IN (SELECT value FROM json_each(?)) RETURNING user_id`, store.JSON{Of: courses})
}
