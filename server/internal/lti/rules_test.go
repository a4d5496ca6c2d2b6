package lti

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestOnlyRolesInTheCourseCount(t *testing.T) {
	for _, c := range []struct {
		roles              string
		institution        bool
		instructor, graded bool
	}{
		{"", false, false, true},
		{"~membership#Learner ~institution/person#Instructor ~system/person#Administrator", false, false, true},
		{"~institution/person#Administrator", false, false, true},
		{"~membership#Mentor", false, false, true},
		{"~membership/Learner#Instructor", false, false, true},
		{"https://vendor.example/membership#Instructor", false, false, true},
		{"~membership#Instructor", false, true, false},
		{"~membership/Instructor#TeachingAssistant", false, true, false},
		{"~membership#ContentDeveloper ~membership#Learner", false, true, true},
		{"~membership#Learner ~membership/Instructor#TeachingAssistant", false, false, true},
		{"Instructor", false, true, false},
		{"~institution/person#Instructor", true, true, false},
		{"~institution/person#Student", true, false, true},
	} {
		got := standingOf(strings.Fields(strings.ReplaceAll(c.roles, "~", vocabulary)), c.institution)
		if got.instructor != c.instructor || got.graded() != c.graded {
			t.Errorf("%s: got %+v", c.roles, got)
		}
	}
}

func TestPlainHTTPIsOnlyForATrial(t *testing.T) {
	const public, local = "https://judge.example.edu", "http://127.0.0.1:8080"
	for _, c := range []struct {
		server, address string
		allowed         bool
	}{
		{public, "https://moodle.example.edu/token", true},
		{local, "http://localhost:9000/token", true},
		{public, "http://localhost:9000/token", false},
		{local, "http://moodle.example.edu/token", false},
		{public, "https://user:secret@moodle.example.edu/", false},
		{public, "javascript://moodle.example.edu/%0aalert(1)", false},
		{public, "", false},
	} {
		if err := checkAddress(c.server, c.address); (err == nil) != c.allowed {
			t.Errorf("%s from %s: got %v", c.address, c.server, err)
		}
	}
}

func TestAnswersAreBounded(t *testing.T) {
	platform := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/endless", http.StatusFound)
			return
		}
		for r.Context().Err() == nil {
			_, _ = w.Write(make([]byte, 1<<16))
		}
	}))
	defer platform.Close()
	for path, want := range map[string]string{"/moved": "302", "/endless": "over 1024 KiB"} {
		err := request{url: platform.URL + path}.do(t.Context(), newClient(), new(any))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestBackoffGrowsToItsCeiling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		failures := rapid.IntRange(0, 1e6).Draw(t, "failures")
		if now, next := backoff(failures), backoff(failures+1); now < time.Second || next != min(2*now, slowestRetry) {
			t.Fatalf("%v, then %v", now, next)
		}
	})
}
