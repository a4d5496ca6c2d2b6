package lti_test

import (
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/datadir"
	"github.com/tryout-judge/tryout/server/internal/lti/ltitest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
	"github.com/tryout-judge/tryout/server/internal/store"
)

func TestEachInvalidLaunchIsRefusedWithItsCause(t *testing.T) {
	s, root, campus := start(t)
	translations, err := os.ReadFile("../../../frontend/src/lti/refusals.ts")
	servertest.Check(t, err)
	for _, fault := range ltitest.Faults() {
		if !strings.Contains(string(translations), " lti_"+fault.Code+":") {
			t.Errorf("the page has no words for lti_%s", fault.Code)
		}
		v := student("ann", "cs1")
		v.Fault = fault.Name
		t.Log(fault.Name)
		campus.Try(v).Refused(403, "lti_"+fault.Code, fault.Mentions)
	}
	equal(t, "accounts", len(call[api.Users](root, "GET users", nil).Users), 1)

	p := overview(root).Platforms[0]
	equal(t, "the deployment offered to the admin", p.UnknownDeployment, "deployment-2")
	p.Settings.Deployments = append(p.Settings.Deployments, p.UnknownDeployment)
	root.Do("PUT lti/platforms/"+p.ID, p.Settings).OK()
	v := student("ann", "cs1")
	v.Fault = "other deployment"
	campus.Try(v).OK()
	if log := s.Log(); strings.Contains(log, "eyJ") || strings.Contains(log, "lti_proof") {
		t.Errorf("the log holds a token:\n%s", log)
	}
}

func TestALaunchWorksOnceAndInItsOwnBrowser(t *testing.T) {
	s, _, campus := start(t)
	own, planted := campus.Prepare(student("ann", "cs1")), campus.Prepare(student("bob", "cs1"))
	for _, proof := range []string{"", own.Proof, planted.State} {
		planted.Proof = proof
		s.Do("POST lti/launches", planted).Refused(403, "lti_other_browser")
	}
	planted.State, planted.Proof = own.State, own.Proof
	s.Do("POST lti/launches", planted).Refused(403, "lti_nonce")
	s.With("Origin", "http://localhost:4000").Do("POST lti/launches", own).Refused(403, "site_only")

	var admitted atomic.Int32
	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() {
			if s.Do("POST lti/launches", own).Status == 201 {
				admitted.Add(1)
			}
		})
	}
	racers.Wait()
	equal(t, "sessions from one launch", admitted.Load(), 1)

	s.Stop()
	restarted := servertest.Start(t, "--data", s.Settings.Data, "--problems", s.Settings.Problems)
	restarted.Do("POST lti/launches", own).Refused(403, "lti_stale", "used already")
}

func TestLoginsAndSessionsRunOut(t *testing.T) {
	s, _, campus := start(t)
	dir := datadir.Dir(s.Settings.Data)
	secret, err := dir.Secret()
	servertest.Check(t, err)
	late := campus.Prepare(student("ann", "cs1"))
	claims := auth.Signer(secret).Verify("lti_state", late.State)
	claims[2] = strconv.FormatInt(time.Now().Unix()-1, 10)
	late.State = auth.Signer(secret).Sign("lti_state", claims...)
	s.Do("POST lti/launches", late).Refused(403, "lti_stale", "10 minutes")

	s.Do("POST sessions/refresh", api.Refresh{RefreshToken: campus.Enter(student("ann", "cs1")).Session.RefreshToken}).OK()
	servertest.Check(t, store.Inspect(dir.Database(), func(r store.Reader) error {
		life, err := store.Value[int64](r, `SELECT expires_at - created_at FROM credentials WHERE kind = ?`, auth.InCourse)
		equal(t, "the life of a session that was refreshed", time.Duration(life)*time.Millisecond, 12*time.Hour)
		return err
	}))
}

func TestTheWayBackIsOnlyEverAWebAddress(t *testing.T) {
	_, _, campus := start(t)
	v := student("ann", "cs1")
	for given, want := range map[string]string{campus.URL + "/cs1": campus.URL + "/cs1", "javascript://localhost/%0Avoid 0": ""} {
		v.Return = given
		equal(t, given, call[api.LTILaunch](campus.Browser, "POST lti/launches", campus.Prepare(v)).ReturnURL, want)
	}
}

func TestKeysFollowRotationWithoutAStorm(t *testing.T) {
	_, _, campus := start(t)
	ann := student("ann", "cs1")
	campus.SetDown(true)
	campus.Try(ann).Refused(403, "lti_keys_unavailable", "503", campus.URL+"/keys")
	campus.SetDown(false)
	campus.Enter(ann)
	campus.Enter(ann)
	equal(t, "fetches for two launches", campus.KeyFetches(), 1)

	signedBefore := campus.Prepare(ann)
	campus.RotateKey()
	campus.Enter(ann)
	campus.Browser.Do("POST lti/launches", signedBefore).Refused(403, "lti_signature")

	bad := ann
	bad.Fault = "unknown key"
	request := campus.Prepare(bad)
	for range 100 {
		campus.Browser.Do("POST lti/launches", request).Refused(403, "lti_signature")
	}
	if fetches := campus.KeyFetches(); fetches > 12 {
		t.Errorf("a hundred unknown keys caused %d fetches", fetches)
	}
	campus.Enter(ann)
}

func TestAnIdentityIsAPlatformsSubject(t *testing.T) {
	_, root, first := start(t)
	second := root.Campus()
	id := func(c client) string { return c.Session.User.ID }
	ann := first.Enter(student("root", "cs1"))
	equal(t, "in another course", id(first.Enter(student("root", "cs2"))), id(ann))
	for who, other := range map[string]client{
		"the same e-mail address": first.Enter(student("bob", "cs1")), "another platform's": second.Enter(student("root", "cs1")), "a local account": root,
	} {
		if id(other) == id(ann) {
			t.Errorf("%s is taken for the same person", who)
		}
	}

	// One platform's launch in answer to another's login.
	crossed := first.Prepare(student("root", "cs1"))
	crossed.IDToken = second.Prepare(student("root", "cs1")).IDToken
	first.Browser.Do("POST lti/launches", crossed).Refused(403, "lti_signature")

	root.Do("PATCH users/"+id(ann), object{"role": "admin"}).OK()
	ann.Do("GET users", nil).Refused(403, "forbidden")
	ann.Do("POST keys", api.NewKey{Name: "mine"}).Refused(403, "session_required")
	root.Do("PATCH users/"+ann.Session.User.Username, object{"banned": true}).OK()
	first.Try(student("root", "cs1")).Refused(403, "banned")

	bob := second.Enter(student("bob", "cs1"))
	bob = bob.In(call[api.Session](second.Browser, "POST sessions/refresh", api.Refresh{RefreshToken: bob.Session.RefreshToken}))
	bob.Submit("sum", right)
	root.Do("DELETE lti/platforms/"+second.Registration.ID, nil).OK()
	bob.Do("GET me", nil).Refused(401, "token_revoked")
	equal(t, "work that stays", len(call[api.Submissions](root, "GET submissions", nil).Submissions), 1)
}

func TestStudentsAtOneAddressHaveTheirOwnLimits(t *testing.T) {
	_, _, campus := start(t, "--submits-per-minute=1")
	for _, name := range []string{"ann", "bob", "cat"} {
		campus.Enter(student(name, "cs1")).Submit("sum", right)
	}
	campus.Enter(student("ann", "cs2")).Do("POST submissions", servertest.Python(right, "sum")).Refused(429, "rate_limited")
}

func TestDynamicRegistrationNeedsAnInvitation(t *testing.T) {
	s, root, _ := start(t)
	platform := ltitest.Start()
	defer platform.Close()
	address, err := url.Parse(call[api.LTIInvitation](root, "POST lti/invitations", nil).URL)
	servertest.Check(t, err)
	invitation := address.Query().Get("invitation")
	configuration, token := platform.RegistrationQuery()
	register := func(invitation, configuration, token string) servertest.Response {
		return s.Do("POST lti/registrations", api.LTIRegistration{Invitation: invitation, Configuration: configuration, Token: token})
	}
	register("", configuration, token).Refused(403, "lti_invitation")
	register(invitation+"x", configuration, token).Refused(403, "lti_invitation")
	register(invitation, "", "").Refused(403, "lti_registration", "Paste")
	register(invitation, configuration+"?issuer=https://canvas.example", token).Refused(403, "lti_registration", "another site")
	register(invitation, configuration, "stale").Refused(403, "lti_registration", "401")
	register(invitation, configuration, token).OK()
	register(invitation, configuration, token).Refused(403, "lti_invitation")

	(&servertest.Campus{Platform: platform, Browser: s.Client}).Enter(student("ann", "cs1"))
}

func TestSettingsAreChecked(t *testing.T) {
	_, root, campus := start(t)
	settings, own := campus.Registration.Settings, "PUT lti/platforms/"+campus.Registration.ID
	root.Do("POST lti/platforms", settings).Refused(409, "platform_exists")
	settings.KeysURL = "http://keys.invalid/"
	root.Do(own, settings).Refused(400, "invalid_platform", "key set", "https://")
	settings.Issuer = "https://other.example"
	root.Do(own, settings).Refused(400, "invalid_platform", "cannot change")

	// A login need not name its client, as long as something tells the registrations apart.
	twin := campus.Registration.Settings
	twin.ClientID, twin.Deployments = " twin\n", []string{" other ", ""}
	root.Do("POST lti/platforms", twin).OK()
	login := api.LTILogin{Issuer: campus.URL, LoginHint: "ann"}
	campus.Browser.Do("POST lti/logins", login).Refused(403, "lti_unknown_platform", "more than once")
	login.Deployment = "other"
	if address := call[api.LTIRedirect](campus.Browser, "POST lti/logins", login).URL; !strings.Contains(address, "client_id=twin&") {
		t.Errorf("the login goes to %s", address)
	}
}

func TestAPlatformNeedNotBeAnEmbedOrigin(t *testing.T) {
	s, _, _ := start(t)
	moodle := s.With("Origin", "https://moodle.example.edu").With("Content-Type", "application/x-www-form-urlencoded")
	page := string(moodle.Do("POST /lti/launch", `state="><b>{{nonce}}`).OK().Body)
	if !strings.Contains(page, `content="state=%22%3E%3Cb%3E%7B%7Bnonce%7D%7D"`) {
		t.Errorf("the page lacks the form as text:\n%s", page)
	}
	moodle.Do("POST /lti/launch", "state="+strings.Repeat("x", 1<<20)).Refused(400, "invalid_request", "too large")
	moodle.Do("POST lti/logins", "{}").Refused(403, "origin_not_allowed")
}
