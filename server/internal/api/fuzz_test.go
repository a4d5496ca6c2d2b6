package api_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A body is taken only if it is JSON, and is otherwise refused as the client's fault.
func FuzzDecode(f *testing.F) {
	for _, body := range []string{
		`{"language": "python", "source": "print(1)", "stdin": ""}`, `{"type": "ping", "ref": "1"}`, `{"username": "ada"} {}`,
		`{}]`, `{} }`, `{"rules": {"opens_at": "2030-01-31T09:00:00Z"}}`, `{"rules": {"opens_at": 5}}`,
		`{"write": [{"data": "not Base64"}]}`, `{"write": [{"name": "a", "data": "AA=="}]}`, "\uFEFF{}",
	} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, into := range []any{
			new(api.RunRequest), new(api.SubmissionRequest), new(api.ClientMessage), new(api.NewUser), new(api.ProblemChange),
			new(api.Edit), new(api.NewTests), new(api.CheckRequest), new(api.LTISettings),
		} {
			err := api.Decode(strings.NewReader(body), into)
			refusal, explained := errors.AsType[*api.Error](err)
			if err == nil && !json.Valid([]byte(body)) || err != nil && (!explained || refusal.Status >= http.StatusInternalServerError) {
				t.Errorf("as %T it gives %v", into, err)
			}
		}
	})
}
