package servertest

import (
	"strconv"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// SumSolution solves the problems that Publish makes.
const SumSolution = "print(sum(map(int, input().split())))"

// SetUp creates the first superuser, "root".
func (c Client) SetUp(token string) Client {
	c.T.Helper()
	c.Password = "the root password"
	return c.In(Call[api.Session](c, "POST setup", Object{"token": token, "username": "root", "password": c.Password}))
}

// In returns the client in a session.
func (c Client) In(session api.Session) Client {
	c.Session, c.Token = session, session.AccessToken
	return c
}

// SignIn starts a session.
func (c Client) SignIn(username, password string) Client {
	c.T.Helper()
	c.Password = password
	return c.In(Call[api.Session](c, "POST sessions", api.Login{Username: username, Password: password}))
}

// Enrol creates an account and signs it in.
func (c Client) Enrol(username string, role api.Role) Client {
	c.T.Helper()
	return c.SignIn(username, Call[api.Credentials](c, "POST users", api.NewUser{Username: username, Role: role}).Password)
}

// Guest returns a new guest.
func (c Client) Guest() Client {
	c.T.Helper()
	return c.Holding(Call[api.Guest](c, "POST guests", nil).Token)
}

// Publish makes a problem that asks for the sum of two numbers. Of its tests, only the first is visible.
func (c Client) Publish(id string, tests int) {
	c.T.Helper()
	problem := api.NewProblem{ID: id, Statement: "Add $a$ and $b$."}
	for i := range tests {
		test := api.Test{Input: strconv.Itoa(i) + " 1\n", Expected: strconv.Itoa(i+1) + "\n"}
		problem.Tests = append(problem.Tests, api.NewTest{Test: test, Visible: i == 0})
	}
	c.Do("POST problems", problem).OK()
	c.Do("PATCH problems/"+id, Object{"state": api.ProblemPublished}).OK()
}

// Python is the body of a run, or of a submission to a problem.
func Python(code, problem string) api.RunRequest {
	return api.RunRequest{Source: api.Source{Language: "python", Code: code}, Problem: problem}
}

// Submit waits for the verdict on a Python solution.
func (c Client) Submit(problem, code string) api.Submission {
	c.T.Helper()
	return Call[api.Submission](c, "POST submissions?wait=true", Python(code, problem))
}
