package lti_test

import (
	"reflect"
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

type (
	object = servertest.Object
	client = servertest.Client
	visit  = ltitest.Visit
)

const (
	right = servertest.SumSolution
	// half passes the first of two tests.
	half = "print(1)"
)

func call[T any](c client, request string, body any) T {
	c.T.Helper()
	return servertest.Call[T](c, request, body)
}

// start runs a server with the problem sum, and a platform that it knows.
func start(t *testing.T, flags ...string) (*servertest.Server, client, *servertest.Campus) {
	t.Helper()
	t.Parallel()
	s := servertest.Start(t, append([]string{"--problems", t.TempDir()}, flags...)...)
	root := s.Root()
	root.Publish("sum", 2)
	return s, root, root.Campus()
}

// student opens the problem sum in a course. The link has the course's name.
func student(name, course string) visit {
	return visit{User: name, Course: course, Link: course, Problem: "sum"}
}

func instructor(name, course string) visit {
	v := student(name, course)
	v.Role = "Instructor"
	return v
}

func overview(admin client) api.LTIOverview {
	return call[api.LTIOverview](admin, "GET lti/platforms", nil)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
