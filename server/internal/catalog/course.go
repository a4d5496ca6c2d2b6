package catalog

import (
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// Published reports whether students may be given the problem.
func (e Entry) Published() bool { return e.state == api.ProblemPublished && !e.missing }

// OpenTo reports whether a course of a learning platform, or the site if that is empty, may use the problem.
// One that was written inside a course stays there.
func (e Entry) OpenTo(course string) bool { return e.course == "" || e.course == course }

// offeredTo leaves it to the platform when a student may open what: they get only the activity that it launched.
func (e Entry) offeredTo(caller auth.Caller) bool {
	return e.ID == caller.Problem || e.OpenTo(caller.Course) && (caller.Course == "" || caller.Instructs())
}
