package main

import (
	"context"
	"net/http"
	"strconv"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
)

// lti times a new student's login and launch, without the platform's own part, beside a sign-in with a password.
func (b bench) lti(ctx context.Context) error {
	platform := ltitest.Start()
	defer platform.Close()
	return b.serve(ctx, nil, func(s server) error {
		var admin api.Session
		post := func(token, route string, request, reply any) error {
			return callAs(ctx, token, http.MethodPost, s.url+"/api/v1/"+route, request, reply)
		}
		root := api.Login{Username: "root", Password: "the root password"}
		if err := post("", "setup", api.Setup{Token: s.setupToken(), Login: root}, &admin); err != nil {
			return err
		}
		if err := post(admin.AccessToken, "lti/platforms", platform.Settings(), nil); err != nil {
			return err
		}
		platform.Install(ltitest.Tool{RedirectURLs: []string{s.url + "/lti/launch"}})
		var offered api.Problems
		if err := call(ctx, http.MethodGet, s.url+"/api/v1/problems", nil, &offered); err != nil {
			return err
		}

		var serial int
		var redirect api.LTIRedirect
		var launch api.LTILaunchRequest
		took, err := medians(100, 0,
			func() error {
				serial++
				visit := ltitest.Visit{User: strconv.Itoa(serial), Course: "cs1", Link: "week-1", Problem: offered.Problems[0].ID}
				return post("", "lti/logins", platform.Login(visit), &redirect)
			},
			func() (err error) {
				launch, err = platform.Launch(redirect)
				return err
			},
			func() error { return post("", "lti/launches", launch, nil) },
			func() error { return post("", "sessions", root, nil) },
		)
		if err != nil {
			return err
		}
		ours, password := took[0]+took[2], took[3]
		row{
			work: "a new student's LTI login and launch", ours: ms(ours),
			reference: ms(password) + " to sign in with a password", ratio: times(password, ours),
		}.print()
		return nil
	})
}
