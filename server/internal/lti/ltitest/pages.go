package ltitest

import (
	_ "embed" // for the pages
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
)

//go:embed pages.tmpl
var pageSource string

// addPages gives a browser the platform, and a test in another process its controls.
func (p *Platform) addPages(mux *http.ServeMux) {
	pages := template.Must(template.New("").Parse(pageSource))
	page := func(pattern, name string, data func(*http.Request) (any, error)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			content, err := data(r)
			if err == nil {
				err = pages.ExecuteTemplate(w, name, content)
			}
			if err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		})
	}
	type form struct {
		Action string
		Fields url.Values
	}
	page("GET /install", "course", func(r *http.Request) (any, error) {
		configuration, token := p.RegistrationQuery()
		return r.FormValue("url") + "&" + url.Values{"openid_configuration": {configuration}, "registration_token": {token}}.Encode(), nil
	})
	page("GET /course", "course", func(r *http.Request) (any, error) { return "/start?" + r.URL.RawQuery, nil })
	page("GET /storage", "storage", func(*http.Request) (any, error) { return nil, nil })
	page("GET /start", "form", func(r *http.Request) (any, error) {
		var v Visit
		err := json.Unmarshal([]byte(r.FormValue("visit")), &v)
		fields := p.Initiation(v)
		defer p.lock()()
		return form{p.tool.LoginURL, fields}, err
	})
	page("GET /auth", "form", func(r *http.Request) (any, error) {
		fields, err := p.Authorize(r.URL.Query())
		return form{r.FormValue("redirect_uri"), fields}, err
	})
	page("POST /picked", "picked", func(r *http.Request) (any, error) { return p.TakeLink(r.PostFormValue("JWT")) })

	mux.HandleFunc("POST /control/down", func(_ http.ResponseWriter, r *http.Request) { p.SetDown(r.FormValue("down") == "true") })
	mux.HandleFunc("GET /control/scores", func(w http.ResponseWriter, r *http.Request) {
		writeJSON(w, p.Percentages(r.FormValue("link"), r.FormValue("user")))
	})
}
