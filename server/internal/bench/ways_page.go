package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// An action is one thing for frontend/bench/drive to do. With several fields, they are done in this order.
type action struct {
	// Login and Guest say who opens the page, and Snippet is a try-out element's attributes to add to it.
	Login   *api.Login        `json:"login,omitempty"`
	Guest   string            `json:"guest,omitempty"`
	Open    string            `json:"open,omitempty"`
	Snippet map[string]string `json:"snippet,omitempty"`
	// Upload is the path of a file to choose.
	Upload string `json:"upload,omitempty"`
	Code   string `json:"code,omitempty"`
	Press  string `json:"press,omitempty"`
	// Await is a regular expression for the page's text, or a button's label.
	Await string `json:"await,omitempty"`
}

// A step adds to the actions that lead up to a timed press. The first of them opens the page.
type step func(l *lab, j job, actions []action) ([]action, error)

func writeCode(_ *lab, j job, actions []action) ([]action, error) {
	return append(actions, action{Code: j.Code}), nil
}

func openProblem(l *lab, j job, actions []action) ([]action, error) {
	problem, err := l.published(j.size)
	actions[0].Open += "/problems/" + problem
	return actions, err
}

func openInsights(l *lab, j job, actions []action) (_ []action, err error) {
	actions[0].Guest, err = l.struggler(j.size)
	return actions, err
}

// embedTests opens a snippet that has the job's tests.
func embedTests(_ *lab, j job, actions []action) ([]action, error) {
	tests, err := json.Marshal(j.Tests)
	actions[0].Open += "/embed"
	actions[0].Snippet = map[string]string{"lang": j.Language, "open": "", "tests": string(tests)}
	return actions, err
}

func openStudio(l *lab, _ job, actions []action) ([]action, error) {
	actions[0] = action{Login: &l.login, Open: l.admin.url + "/studio"}
	return actions, nil
}

// editProblem goes on from the studio to a new problem made of the job.
func editProblem(l *lab, j job, actions []action) ([]action, error) {
	id := strings.ToLower(rand.Text())
	upload, err := l.uploading(id, j)
	actions[0].Open += "/" + id
	return actions, errors.Join(err, upload())
}

func choosePackage(l *lab, j job, actions []action) ([]action, error) {
	name := filepath.Join(l.dir, rand.Text()+".zip")
	archive, err := j.archive()
	return append(actions, action{Upload: name}), errors.Join(err, os.WriteFile(name, archive, 0o600))
}

func press(label string) step { return fixed(action{Press: label}) }

func await(text string) step { return fixed(action{Await: text}) }

func fixed(a action) step {
	return func(_ *lab, _ job, actions []action) ([]action, error) { return append(actions, a), nil }
}

// onPage times the last step, up to the frame that shows the result.
func onPage(shows string, steps ...step) way {
	return way{"page", func(l *lab, j job) (work func() error, err error) {
		actions := []action{{Open: l.student.url, Guest: l.student.token}}
		for _, next := range steps {
			if actions, err = next(l, j, actions); err != nil {
				return nil, err
			}
		}
		last := actions[len(actions)-1]
		last.Await = sized(shows, j.size)
		return func() error { return l.browser.do(last) }, l.browser.do(actions[:len(actions)-1]...)
	}}
}

// A browserDriver starts Chromium when it is first needed.
type browserDriver struct {
	process *exec.Cmd
	orders  io.WriteCloser
	replies *json.Decoder
}

func (d *browserDriver) do(actions ...action) error {
	if d.process == nil {
		if err := d.start(); err != nil {
			return err
		}
	}
	var failure string
	if err := cmp.Or(json.NewEncoder(d.orders).Encode(actions), d.replies.Decode(&failure)); err != nil || failure == "" {
		return err
	}
	return errors.New(failure)
}

func (d *browserDriver) start() error {
	process := exec.Command("frontend/bench/drive")
	process.Stderr = os.Stderr
	orders, inErr := process.StdinPipe()
	replies, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	*d = browserDriver{process, orders, json.NewDecoder(replies)}
	return nil
}

func (d *browserDriver) close() error {
	if d.process == nil {
		return nil
	}
	return errors.Join(d.orders.Close(), d.process.Wait())
}
