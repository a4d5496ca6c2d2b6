package lti

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// Launch checks all that a platform sent, and signs its user in to the course.
func (s *Service) Launch(server string, request api.LTILaunchRequest) (launch api.LTILaunch, err error) {
	l, m, err := s.authenticate(request)
	if err != nil {
		return launch, err
	}
	who := standingOf(m.Roles, l.platform.Settings.InstitutionRoles)
	launch = api.LTILaunch{Course: oneLine(m.Context.Title), Locale: cmp.Or(m.Page.Locale, m.Locale)}
	if checkAddress(server, m.Page.ReturnURL) == nil {
		launch.ReturnURL = m.Page.ReturnURL
	}
	granted := false
	if m.Type == deepLinkingRequest {
		err = checkPicker(server, m, who)
	} else {
		launch.Problem, launch.Graded = m.problem(), m.lineItem() != ""
		granted, err = s.checkLink(server, m)
	}
	if err != nil {
		return api.LTILaunch{}, err
	}
	err = s.options.DB.Write(func(tx *store.Tx) error {
		if err := l.finish(tx); err != nil {
			return err
		}
		userID, courseID, err := enrol(tx, l.platform.ID, m)
		if err != nil {
			return err
		}
		var credential string
		seat := auth.Seat{Course: courseID, Problem: launch.Problem, Instructor: who.instructor}
		if launch.Session, credential, err = s.options.Auth.StartCourseSession(tx, userID, seat); err != nil {
			return err
		}
		if m.Type == deepLinkingRequest {
			return tx.Exec(`INSERT INTO lti_launches (credential_id, picker) VALUES (?, ?)`, credential, store.JSON{Of: m.Picker})
		}
		caller := auth.Caller{ID: userID, Role: launch.Session.User.Role, Course: courseID, Credential: credential}
		if err := s.checkProblem(caller, launch.Problem, granted); err != nil {
			return err
		}
		return enterActivity(tx, caller, m, who)
	})
	if err != nil {
		return api.LTILaunch{}, err
	}
	return launch, nil
}

// authenticate shows that a registered deployment sent the message, to the browser that began the login.
func (s *Service) authenticate(request api.LTILaunchRequest) (l login, m message, err error) {
	switch {
	case request.Version != "":
		return l, m, refuse("version", "The platform launched this as LTI 1.1 (%.20s). Set the tool up as LTI 1.3.", request.Version)
	case request.Error != "":
		return l, m, refuse("declined", "The platform declined the login: %.100s %.300s", request.Error, request.ErrorDescription)
	case request.IDToken == "":
		return l, m, refuse("not_a_launch", "The request has no id_token. Open the activity from the course.")
	}
	if l, err = s.resume(request.State); err != nil {
		return l, m, err
	}
	if !slices.Equal(s.options.Signer.Verify(proofToken, request.Proof), []string{l.nonce}) {
		return l, m, refuse("other_browser", "This launch answers a login that did not begin in this window. Open the activity again.")
	}
	if m, err = s.open(l, request.IDToken); err != nil || slices.Contains(l.platform.Settings.Deployments, m.Deployment) {
		return l, m, err
	}
	err = s.options.DB.Exec(`UPDATE lti_platforms SET unknown_deployment = ? WHERE id = ?`, m.Deployment, l.platform.ID)
	return l, m, cmp.Or(err, refuse("deployment", "The deployment %q is not among those of %s. "+
		"An admin can allow it in Tryout's admin page.", m.Deployment, l.platform.Settings.Name))
}

// enrol finds or makes the message's user and course.
func enrol(tx *store.Tx, platformID string, m message) (userID, courseID string, err error) {
	userID, err = store.Value[string](tx, `SELECT user_id FROM lti_people WHERE platform_id = ? AND subject = ?`, platformID, m.Subject)
	if errors.Is(err, store.ErrNoRow) {
		userID, err = addPerson(tx, platformID, m.Subject)
	}
	if name := m.personName(); err == nil && name != "" {
		err = tx.Exec(`UPDATE users SET name = ? WHERE id = ?`, name, userID)
	}
	if err != nil {
		return "", "", err
	}
	courseID, err = store.Value[string](tx, `INSERT INTO lti_courses (id, platform_id, deployment, context, title) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET title = coalesce(nullif(excluded.title, ''), title) RETURNING id`,
		rand.Text(), platformID, m.Deployment, m.course(), oneLine(m.Context.Title))
	return userID, courseID, err
}

// addPerson gives a username with a colon, which no one can register or sign in with.
func addPerson(tx *store.Tx, platformID, subject string) (userID string, err error) {
	userID = rand.Text()
	err = tx.Exec(`INSERT INTO users (id, username, role, created_at) VALUES (?, ?, ?, ?)`,
		userID, "lti:"+strings.ToLower(userID[:12]), api.RoleUser, time.Now().UnixMilli())
	if err != nil {
		return "", err
	}
	return userID, tx.Exec(`INSERT INTO lti_people (user_id, platform_id, subject) VALUES (?, ?, ?)`, userID, platformID, subject)
}

// checkLink also says whether the link carries its problem's grant.
func (s *Service) checkLink(server string, m message) (granted bool, err error) {
	if m.problem() == "" {
		return false, refuse("no_problem", "This activity names no problem. "+
			"Edit it and choose one with the platform's content picker, or give it the custom parameter problem=ID.")
	}
	if lineItem := m.lineItem(); lineItem != "" {
		if err := checkAddress(server, lineItem); err != nil {
			return false, refuse("message", "The gradebook's address %v.", err)
		}
	}
	if m.Custom.Grant == "" {
		return false, nil
	}
	grant, err := s.key.grant(m.problem())
	return err == nil && hmac.Equal([]byte(grant), []byte(m.Custom.Grant)), err
}

// checkProblem lets an author in to a problem that they have withdrawn, so that they can mend it.
func (s *Service) checkProblem(caller auth.Caller, id string, granted bool) error {
	entry := s.options.Problems.Entry(id)
	if entry.TaughtBy(caller) || entry.Published() && (granted || entry.OpenTo(caller.Course)) {
		return nil
	}
	return refuse("no_problem", "The problem %.100q does not exist, is not published, or belongs to another course. "+
		"Publish it, or edit the activity and choose another.", id)
}
