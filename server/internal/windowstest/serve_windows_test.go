package windowstest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type site struct {
	*testing.T
	url, token string
	stdout     io.Reader
}

// serve starts a server, which is killed when the test ends.
func serve(t *testing.T, data string) *site {
	t.Helper()
	cmd := tryout(t, "serve", "--addr", "127.0.0.1:0", "--data", data)
	var log strings.Builder
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Log(&log)
		}
	})
	s := &site{T: t, stdout: stdout}
	if _, err := fmt.Fscanf(stdout, "Tryout is at %s\n", &s.url); err != nil {
		t.Fatal(err)
	}
	return s
}

type answer struct {
	AccessToken string `json:"access_token"`
	RunID       string `json:"run_id"`
	Result      struct {
		Status string
		Cases  []struct{ Stdout string }
	}
}

func (s *site) call(route, body string) (a answer) {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+"/api/v1/"+path, strings.NewReader(body))
	if err != nil {
		s.Fatal(err)
	}
	if request.Header.Set("Content-Type", "application/json"); strings.HasSuffix(path, "/package") {
		request.Header.Set("Content-Type", "application/zip")
	}
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err = cmp.Or(err, json.Unmarshal(text, &a)); err != nil || response.StatusCode >= http.StatusMultipleChoices {
		s.Fatalf("%s: %s, %v: %s", route, response.Status, err, text)
	}
	return a
}

func (s *site) submit(code, want string) string {
	s.Helper()
	a := s.call("POST submissions?wait=true", fmt.Sprintf(`{"problem": "uploaded", "language": "python", "code": %q}`, code))
	if a.Result.Status != want {
		s.Errorf("%s: got %+v, want %s", code, a.Result, want)
	}
	return a.RunID
}

func TestServeAndBackUp(t *testing.T) {
	const account, solution = `"username": "teacher", "password": "a long enough password"`, "print(sum(map(int, input().split())))"
	data, backup := filepath.Join(t.TempDir(), "данные #1"), filepath.Join(t.TempDir(), "backup")
	s := serve(t, data)
	run := s.call("POST runs?wait=true", `{"language": "python", "code": "print(6 * 7)"}`).Result
	if run.Status != "OK" || run.Cases[0].Stdout != "42\n" {
		t.Errorf("got %+v", run)
	}

	var link string
	if _, err := fmt.Fscanf(s.stdout, "Create the first administrator at %s\n", &link); err != nil {
		t.Fatal(err)
	}
	_, setupToken, _ := strings.Cut(link, "#")
	s.token = s.call("POST setup", fmt.Sprintf(`{"token": %q, %s}`, setupToken, account)).AccessToken
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	if err := cmp.Or(packer.AddFS(os.DirFS(library+"sum")), packer.Close()); err != nil {
		t.Fatal(err)
	}
	s.call("PUT problems/uploaded/package", archive.String())
	s.call("PATCH problems/uploaded", `{"state": "published"}`)
	accepted := s.submit(solution, "AC")
	// The new revision replaces one whose files have been in use.
	s.call("POST problems/uploaded/tests", `{"tests": [{"input": "1 1\n", "expected": "3\n"}]}`)
	s.submit(solution, "WA")

	expect(t, tryout(t, "backup", backup, "--data", data), 0)
	restored := serve(t, backup)
	restored.token = restored.call("POST sessions", "{"+account+"}").AccessToken
	if got := restored.call("GET submissions/"+accepted, "").Result.Status; got == "" {
		t.Error("the backup lacks the submission's verdict")
	}
	restored.submit(solution, "WA")
}
