package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"

	"github.com/tryout-judge/tryout/server/internal/ai/aitest"
	"github.com/tryout-judge/tryout/server/internal/api"
)

const hintText = "Look at the keys that the dictionary has"

// A lab has all that the features are measured on. The model is a stand-in on loopback that answers at once.
type lab struct {
	bench
	ctx context.Context
	dir string
	// student and admin are two people on one server. reviewing is another server, with AI review.
	student, admin, reviewing server
	// login is the admin's.
	login    api.Login
	modelURL string
	reviews  *atomic.Int64
	browser  *browserDriver
	// made has what is slow to set up, and can serve every round.
	made map[string]string
}

func (b bench) inLab(ctx context.Context, work func(*lab) error) error {
	dir, err := os.MkdirTemp("", dataPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	l := &lab{bench: b, ctx: ctx, dir: dir, reviews: new(atomic.Int64), browser: &browserDriver{}, made: map[string]string{}}

	routes := http.NewServeMux()
	routes.Handle("/hints/", aitest.Say(hintText+"."))
	routes.HandleFunc("/review/", func(w http.ResponseWriter, r *http.Request) {
		l.reviews.Add(1)
		aitest.Say(`{"safe": true, "threat_level": "none", "reason": "An exercise."}`)(w, r)
	})
	model := httptest.NewServer(routes)
	defer model.Close()
	l.modelURL = model.URL

	flags := func(use string, more ...string) []string {
		more = append(more, "--ai-"+use, "--ai-base-url", model.URL+"/"+use, "--ai-model", aitest.Model, "--browser-runs=off")
		return append(more, unthrottled...)
	}
	return b.serve(ctx, flags("review"), func(reviewing server) error {
		return b.serve(ctx, flags("hints", "--hints-per-minute=1000000"), func(s server) (err error) {
			var session api.Session
			l.login = api.Login{Username: "root", Password: rand.Text()}
			setup := api.Setup{Login: l.login, Token: s.setupToken()}
			if err := s.ask(ctx, "POST setup", setup, &session); err != nil {
				return err
			}
			l.admin, l.student, l.reviewing = s.as(session.AccessToken), s, reviewing
			if l.student.token, err = l.newGuest(); err != nil {
				return err
			}
			return errors.Join(work(l), l.browser.close())
		})
	})
}

func (s server) as(token string) server {
	s.token = token
	return s
}

func (l *lab) newGuest() (token string, err error) {
	var guest api.Guest
	err = l.student.as("").ask(l.ctx, "POST guests", nil, &guest)
	return guest.Token, err
}

// once makes one thing of a kind and size, and gives its name.
func (l *lab) once(kind string, size int, create func() (string, error)) (name string, err error) {
	key := fmt.Sprint(kind, size)
	if l.made[key] == "" {
		l.made[key], err = create()
	}
	return l.made[key], err
}

// uploading returns the work of storing a job's problem.
func (l *lab) uploading(id string, j job) (func() error, error) {
	archive, err := j.archive()
	return func() error {
		var stored api.Workspace
		err := l.admin.ask(l.ctx, "PUT problems/"+id+"/package", archive, &stored)
		return expect(err, len(stored.Files) > 2*len(j.Tests), stored)
	}, err
}

// published gives the id of a problem with the tests of ownTests.
func (l *lab) published(tests int) (string, error) {
	return l.once("problem", tests, func() (string, error) {
		id := fmt.Sprint("words-", tests)
		upload, err := l.uploading(id, ownTests(tests))
		if err != nil {
			return "", err
		}
		return id, errors.Join(upload(), l.admin.ask(l.ctx, "PATCH problems/"+id, api.ProblemChange{State: new(api.ProblemPublished)}, nil))
	})
}

// struggler gives the token of a guest who has submitted so many times, and failed the last three.
func (l *lab) struggler(submissions int) (string, error) {
	return l.once("guest", submissions, func() (string, error) {
		problem, err := l.published(1)
		if err != nil {
			return "", err
		}
		token, err := l.newGuest()
		for i := 0; i < submissions && err == nil; i++ {
			request := api.SubmissionRequest{Problem: problem, Source: ownTests(1).Source}
			if i >= submissions-3 {
				request.Source = failingRun(1).Source
			}
			err = l.student.as(token).ask(l.ctx, "POST submissions?wait=true", request, nil)
		}
		for insights := (api.Insights{Pending: 1}); insights.Pending > 0 && err == nil; {
			insights.Pending = 0
			err = l.student.as(token).ask(l.ctx, "GET insights", nil, &insights)
		}
		return token, err
	})
}

// expect turns a reply that came, and is not right, into an error.
func expect(err error, right bool, reply any) error {
	if err == nil && !right {
		return fmt.Errorf("the result is wrong: %.1000s", fmt.Sprintf("%+v", reply))
	}
	return err
}
