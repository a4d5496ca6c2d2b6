package app_test

import (
	"fmt"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/servertest"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// BenchmarkListsAt100000Submissions has 2,000 students, each with 50 submissions spread over 25 problems.
func BenchmarkListsAt100000Submissions(b *testing.B) {
	s := servertest.Start(b, "--problems", b.TempDir())
	root := s.Root()
	teacher, idle, student := root.Enrol("teacher", api.RoleTeacher), root.Enrol("idle", api.RoleTeacher), root.Enrol("student", api.RoleUser)
	for i := range 25 {
		teacher.Publish(fmt.Sprint("p", i), 1)
	}
	db, err := store.Open(datadir.Dir(s.Settings.Data).Database())
	check(b, err)
	defer db.Close()
	const count = `WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1) `
	check(b, db.Exec(count+`INSERT INTO users (id, username, role, created_at) SELECT 'U' || i, 'u' || i, 'user', 0 FROM n`, 2000))
	check(b, db.Exec(count+`INSERT INTO submissions (id, problem_id, user_id, unlisted, language, created_at, revision, status, score)
		SELECT 'S' || i, 'p' || (i / 4000), iif(i % 2000, 'U' || (i % 2000), ?2), 0, 'python', i, 1, 'WA', i % 100 FROM n`,
		100_000, student.Session.User.ID))

	for _, c := range []struct {
		name, path string
		client
	}{
		{"first page", "submissions", root},
		{"last page", "submissions?after=S60", root},
		{"one problem", "submissions?problem=p0", teacher},
		{"a teacher's", "submissions", teacher},
		{"a teacher with none", "submissions", idle},
		{"a verdict that none has", "submissions?verdict=SE", root},
		{"a student's", "submissions?problem=p3", student},
		{"problems with standings", "problems", student},
		{"one problem's results", "results?problem=p0", teacher},
		{"all results", "results.csv", teacher},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				response, err := c.Try("GET "+c.path, nil)
				check(b, err)
				response.OK()
			}
		})
	}
}
