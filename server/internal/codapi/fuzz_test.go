package codapi

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
)

func FuzzRequest(f *testing.F) {
	f.Add(`{"sandbox": "python", "command": "test", "version": 3, "files": {"": "import a", "a.py": "data:text/plain;base64,eD0x"}}`)
	f.Add(`{"sandbox": "gcc", "command": "run", "files": {"": " ", "b": "data:;base64,!"}}`)
	catalog := language.Builtin()
	f.Fuzz(func(t *testing.T, body string) {
		var request Request
		if json.Unmarshal([]byte(body), &request) != nil {
			return
		}
		job, err := request.job(catalog)
		if _, explained := errors.AsType[*api.Error](err); err != nil && !explained || err == nil && len(job.Files) < max(1, len(request.Files)) {
			t.Fatalf("got %+v, %v", job, err)
		}
	})
}

func FuzzFilesArriveAsSent(f *testing.F) {
	f.Add([]byte("data: list[int] = [1, 2]\n"))
	f.Add([]byte("\x89PNG,"))
	f.Fuzz(func(t *testing.T, content []byte) {
		forms := []string{"data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(content), "data:," + string(content)}
		if !strings.HasPrefix(string(content), "data:") || strings.HasPrefix(string(content), "data: ") {
			forms = append(forms, string(content))
		}
		for _, sent := range forms {
			if got, err := decode(sent); err != nil || !bytes.Equal(got, content) {
				t.Errorf("%q gives %q, %v", sent, got, err)
			}
		}
	})
}
