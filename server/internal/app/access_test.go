package app_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
)

// Each column is a caller, and each cell the status that they get:
//
//	visitor, guest, a teacher's embed session, user, another problem's teacher, the problem's teacher, admin, superuser
//
// A request whose caller is let in is often wrong on purpose, so that it changes nothing for the next.
const accessTable = `
GET    /healthz                                 200 200 200 200 200 200 200 200
HEAD   /healthz                                 200 200 200 200 200 200 200 200
GET    /metrics                                 403 403 403 403 403 403 200 200
GET    openapi.json                             200 200 200 200 200 200 200 200
GET    site                                     200 200 200 200 200 200 200 200
GET    oembed?url=SERVER/problems/sum           200 200 200 200 200 200 200 200
GET    queue                                    401 401 403 403 403 403 200 200
GET    workers                                  401 401 403 403 403 403 200 200
GET    languages                                200 200 200 200 200 200 200 200
GET    language-definitions                     401 401 403 403 403 403 200 200
PUT    language-definitions/none                401 401 403 403 403 403 403 400
DELETE language-definitions/none                401 401 403 403 403 403 403 404

POST   runs                                     400 400 400 400 400 400 400 400
GET    runs/RUN                                 200 200 200 200 200 200 200 200
POST   runs/RUN/cancel                          200 200 200 200 200 200 200 200
GET    browser                                  200 200 200 200 200 200 200 200
GET    browser/none.bin                         404 404 404 404 404 404 404 404
GET    ws                                       400 400 400 400 400 400 400 400

POST   /judge0/submissions                      422 422 422 422 422 422 422 422
POST   /judge0/submissions/batch                400 400 400 400 400 400 400 400
GET    /judge0/submissions/none                 404 404 404 404 404 404 404 404
GET    /judge0/submissions/batch?tokens=none    200 200 200 200 200 200 200 200
GET    /judge0/submissions                      403 403 403 200 200 200 200 200
DELETE /judge0/submissions/none                 403 403 403 404 404 404 404 404
GET    /judge0/languages                        200 200 200 200 200 200 200 200
GET    /judge0/languages/all                    200 200 200 200 200 200 200 200
GET    /judge0/languages/71                     200 200 200 200 200 200 200 200
GET    /judge0/statuses                         200 200 200 200 200 200 200 200
GET    /judge0/about                            200 200 200 200 200 200 200 200
GET    /judge0/version                          200 200 200 200 200 200 200 200
GET    /judge0/config_info                      200 200 200 200 200 200 200 200
GET    /judge0/system_info                      200 200 200 200 200 200 200 200
GET    /judge0/workers                          403 403 403 403 403 403 200 200
POST   /judge0/authenticate                     200 200 200 200 200 200 200 200
POST   /judge0/authorize                        403 403 403 200 200 200 200 200
POST   /codapi/v1/exec                          404 404 404 404 404 404 404 404
HEAD   /codapi/v1/health                        200 200 200 200 200 200 200 200

POST   submissions                              400 400 400 400 400 400 400 400
GET    submissions                              401 200 403 200 200 200 200 200
GET    submissions/WORK                         404 404 404 404 404 200 200 200
GET    submissions/WORK/source                  404 404 403 404 404 200 200 200
GET    submissions/WORK/judgements              404 404 403 404 404 200 200 200
POST   submissions/WORK/rejudge                 401 401 403 403 404 202 202 202
POST   problems/sum/rejudge                     401 401 403 403 403 202 202 202
GET    results?problem=sum                      401 401 403 403 403 200 200 200
GET    results.csv?problem=sum                  401 401 403 403 403 200 200 200
GET    sources.zip?problem=sum                  401 401 403 403 403 200 200 200

POST   explanations                             400 400 400 400 400 400 400 400
GET    cards                                    200 200 200 200 200 200 200 200
GET    missing-cards                            401 401 403 403 200 200 200 200
POST   lint                                     200 200 200 200 200 200 200 200
GET    insights                                 401 200 403 200 200 200 200 200
GET    insights/export                          401 200 403 200 200 200 200 200
GET    class-insights?problem=sum               401 401 403 403 403 200 200 200
GET    class-insights/export?problem=sum        401 401 403 403 403 200 200 200

GET    problems                                 200 200 200 200 200 200 200 200
GET    problems/sum                             200 200 200 200 200 200 200 200
GET    problems/draft                           404 404 404 404 404 200 200 200
GET    problems/sum/attachments/guess/a.png     404 404 404 404 404 404 404 404
POST   problems                                 401 401 403 403 400 400 400 400
PATCH  problems/sum                             401 401 403 403 403 200 200 200
DELETE problems/draft                           401 401 403 403 404 204 204 204
PUT    problems/sum/package                     401 401 403 403 409 400 400 400
GET    problems/sum/package                     401 401 403 403 403 200 200 200
GET    problems/sum/files                       401 401 403 403 403 200 200 200
PATCH  problems/sum/files                       401 401 403 403 403 400 400 400
GET    problems/sum/files/tests/1.in            401 401 403 403 403 200 200 200
POST   problems/sum/tests                       401 401 403 403 403 200 200 200
POST   problems/sum/test-files                  401 401 403 403 403 400 400 400
GET    problems/sum/revisions                   401 401 403 403 403 200 200 200
PUT    problems/sum/teachers/admin              401 401 403 403 403 200 200 200
DELETE problems/sum/teachers/admin              401 401 403 403 403 200 200 200

POST   problems/sum/preview                     401 401 403 403 403 200 200 200
POST   problems/sum/outline                     401 401 403 403 403 200 200 200
POST   problems/draft/outline                   401 401 403 403 404 200 200 200
POST   problems/sum/checks                      401 401 403 403 403 200 200 200
POST   problems/sum/outputs                     401 401 403 403 403 404 404 404
POST   problems/sum/trials                      401 401 403 403 403 404 404 404
POST   problems/sum/findings                    401 401 403 403 403 200 200 200
POST   problems/sum/impact                      401 401 403 403 403 200 200 200
GET    problems/sum/gradebook                   401 401 403 403 403 200 200 200
GET    engines                                  401 401 403 403 403 403 200 200

GET    ai                                       200 200 200 200 200 200 200 200
POST   hints                                    404 404 404 404 404 404 404 404
GET    reviews                                  401 401 403 403 403 403 200 200
GET    reviews/1/text                           401 401 403 403 403 403 404 404
POST   reviews/1/release                        401 401 403 403 403 403 404 404
DELETE reviews/1/ban                            401 401 403 403 403 403 404 404
POST   guests                                   201 201 201 201 201 201 201 201
POST   setup                                    403 403 403 403 403 403 403 403
POST   register                                 400 400 400 400 400 400 400 400
POST   sessions                                 401 401 401 401 401 401 401 401
POST   sessions/refresh                         401 401 401 401 401 401 401 401
POST   sessions/embed                           401 401 403 403 403 403 403 403
GET    me                                       401 401 200 200 200 200 200 200
PUT    me/password                              401 401 403 403 403 403 403 403
GET    keys                                     401 401 403 200 200 200 200 200
POST   keys                                     401 401 403 400 400 400 400 400
DELETE keys/none                                401 401 403 404 404 404 404 404

GET    users                                    401 401 403 403 200 200 200 200
POST   users                                    401 401 403 403 400 400 400 400
POST   rosters                                  401 401 403 403 400 400 400 400
PATCH  users/pupil                              401 401 403 403 403 403 200 200
PATCH  users/admin                              401 401 403 403 403 403 403 200
PATCH  users/root                               401 401 403 403 403 403 403 403
DELETE users/pupil/sessions                     401 401 403 403 403 403 204 204
DELETE users/root/sessions                      401 401 403 403 403 403 403 403
POST   users/pupil/password                     401 401 403 403 403 200 200 200
POST   users/root/password                      401 401 403 403 403 403 403 403
GET    join-codes                               401 401 403 403 200 200 200 200
POST   join-codes                               401 401 403 403 201 201 201 201
DELETE join-codes/none                          401 401 403 403 404 404 404 404

GET    /lti/login                               200 200 200 200 200 200 200 200
GET    /lti/launch                              200 200 200 200 200 200 200 200
POST   /lti/login                               200 200 200 200 200 200 200 200
POST   /lti/launch                              200 200 200 200 200 200 200 200
GET    /lti/keys                                200 200 200 200 200 200 200 200
POST   lti/logins                               403 403 403 403 403 403 403 403
GET    lti/storage                              403 403 403 403 403 403 403 403
POST   lti/launches                             403 403 403 403 403 403 403 403
POST   lti/registrations                        403 403 403 403 403 403 403 403
POST   lti/links                                401 401 403 403 403 403 403 403
GET    lti/grades                               401 401 403 200 200 200 200 200
GET    lti/platforms                            401 401 403 403 403 403 200 200
POST   lti/platforms                            401 401 403 403 403 403 400 400
PUT    lti/platforms/none                       401 401 403 403 403 403 404 404
DELETE lti/platforms/none                       401 401 403 403 403 403 404 404
POST   lti/invitations                          401 401 403 403 403 403 201 201
POST   lti/retries                              401 401 403 403 403 403 204 204

DELETE sessions/current                         401 401 204 204 204 204 204 204
`

func embedSession(c client) client {
	c.T.Helper()
	return c.In(call[api.Session](c, "POST sessions/embed", api.EmbedLogin{Origin: "http://localhost:4000"}))
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	author := root.Enrol("author", api.RoleTeacher)
	author.Publish("sum", 2)
	author.Do("POST problems", api.NewProblem{ID: "draft"}).OK()
	placeholders := strings.NewReplacer(
		"SERVER", s.URL,
		"WORK", author.Enrol("pupil", api.RoleUser).Submit("sum", sum).RunID,
		"RUN", call[api.Run](s.Client, "POST runs", python("pass", "")).RunID,
	)
	callers := []client{
		s.Client, s.Guest(), embedSession(author), root.Enrol("user", api.RoleUser),
		root.Enrol("colleague", api.RoleTeacher), author, root.Enrol("admin", api.RoleAdmin), root,
	}

	covered := map[string]bool{}
	for line := range strings.Lines(accessTable) {
		cells := strings.Fields(line)
		for i := 0; i < len(callers) && len(cells) > 0; i++ {
			request := cells[0] + " " + placeholders.Replace(cells[1])
			response := callers[i].With("X-Forwarded-For", "192.0.2.1").Do(request, "{}")
			covered[response.Route()] = true
			if strconv.Itoa(response.Status) != cells[2+i] {
				t.Errorf("%s by caller %d: %d %.200s, want %s", request, i+1, response.Status, response.Body, cells[2+i])
			}
			if code := response.Refusal().Code; code == "not_found" || code == "method_not_allowed" {
				t.Errorf("%s is not served", request)
			}
		}
	}
	for _, route := range s.Routes() {
		if !covered[route] {
			t.Errorf("add %s to accessTable", route)
		}
	}
}

func TestOtherSites(t *testing.T) {
	t.Parallel()
	const course = "https://cs.example.edu"
	s := start(t, "--embed-origins=https://*.example.edu", "--public-url=https://judge.example.org")
	root := s.Root()
	root.Publish("sum", 2)
	page, stranger := s.With("Origin", course), s.With("Origin", "https://example.edu.example.com")

	s.With("Host", "judge.example.org").With("Origin", "https://judge.example.org").Holding(root.Token).Do("GET users", nil).OK()
	s.With("Host", "rebound.example.com").Do("GET /", nil).Refused(403, "invalid_host", "--allowed-hosts")

	preflight := page.Do("OPTIONS runs", nil).OK()
	equal(t, "allowed methods", preflight.Header.Get("Access-Control-Allow-Methods"), "POST")
	equal(t, "allowed credentials", preflight.Header.Get("Access-Control-Allow-Credentials"), "")
	guest := page.Guest()
	work := guest.Submit("sum", sum)
	equal(t, "verdict", work.Result.Status, verdict.Accepted)

	refused := stranger.Do("POST runs", python("pass", ""))
	refused.Refused(403, "origin_not_allowed", "--embed-origins https://example.edu.example.com")
	equal(t, "who may read the refusal", refused.Header.Get("Access-Control-Allow-Origin"), "*")
	handshake := stranger.With("Connection", "Upgrade").With("Upgrade", "websocket").
		With("Sec-WebSocket-Version", "13").With("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	handshake.Do("GET ws", nil).Refused(403, "origin_not_allowed")

	// The site's own login is of no use to another site, as a token, a cookie or a password.
	page.Holding(root.Token).Do("GET problems", nil).Refused(403, "site_only")
	page.Do("POST sessions", api.Login{Username: "root", Password: root.Password}).Refused(403, "site_only")
	page.Do("POST sessions/refresh", api.Refresh{RefreshToken: root.Session.RefreshToken}).Refused(403, "site_only")
	page.With("Cookie", "tryout_session="+root.Session.RefreshToken).Do("POST sessions/refresh", "{}").Refused(401, "invalid_token")
	ws := page.Dial()
	ws.Send(object{"type": "auth", "token": root.Token})
	equal(t, "the socket's refusal", ws.Next(api.ServerError).Error.Code, "site_only")

	student := root.Enrol("student", api.RoleUser)
	student.Do("POST sessions/embed", api.EmbedLogin{Origin: "https://example.com"}).Refused(403, "origin_not_allowed")
	session := call[api.Session](student, "POST sessions/embed", api.EmbedLogin{Origin: course, GuestToken: guest.Token})
	embedded := page.In(call[api.Session](page, "POST sessions/refresh", api.Refresh{RefreshToken: session.RefreshToken}))
	equal(t, "the guest's work now", call[api.Submission](embedded, "GET submissions/"+work.RunID, nil).User.Username, "student")
	guest.Do("GET submissions/"+work.RunID, nil).Refused(404, "submission_not_found")
	equal(t, "who submitted", embedded.Submit("sum", sum).User.Username, "student")
}

func TestOEmbed(t *testing.T) {
	t.Parallel()
	s := start(t)
	root := s.Root()
	root.Do("POST problems", api.NewProblem{ID: "sum", Title: `"><b>`}).OK()
	s.Do("GET oembed?url="+s.URL+"/problems/sum", nil).Refused(404, "problem_not_found")
	root.Do("PATCH problems/sum", object{"state": "published"}).OK()
	embed := call[api.OEmbed](s.Client, "GET oembed?maxwidth=300&url="+s.URL+"/problems/sum", nil)
	if want := `<iframe src="` + s.URL + `/embed?problem=sum" title="&#34;&gt;&lt;b&gt;" width="300"`; !strings.HasPrefix(embed.HTML, want) {
		t.Errorf("got %s", embed.HTML)
	}
	s.Do("GET oembed?url=https://example.com/embed", nil).Refused(404, "not_found")
}
