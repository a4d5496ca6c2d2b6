package judge0_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

type (
	object = servertest.Object
	client = servertest.Client
)

const c, cpp, java, javaScript, python = 50, 54, 62, 63, 71

func start(t *testing.T, flags ...string) *servertest.Server {
	t.Helper()
	return servertest.Start(t, append([]string{"--problems", t.TempDir(), "--runs-per-minute=100000"}, flags...)...)
}

// application sends an API key as Judge0's clients do.
func application(s *servertest.Server, owner client) client {
	return s.With("X-Auth-Token", servertest.Call[api.Key](owner, "POST keys", api.NewKey{Name: "application"}).Token)
}

// answer sends a request such as "GET /about" beneath /judge0, and demands the status.
func answer[T any](who client, status int, request string, body any) (reply T) {
	who.T.Helper()
	response := who.Do(strings.Replace(request, " ", " /judge0", 1), body)
	if response.Status != status {
		who.T.Fatalf("%s: %d %.500s, want %d", request, response.Status, response.Body, status)
	}
	servertest.Check(who.T, json.Unmarshal(response.Body, &reply))
	return reply
}

func submit(who client, submission object) string {
	who.T.Helper()
	return answer[map[string]string](who, 201, "POST /submissions", submission)["token"]
}

func await(who client, token string) {
	who.T.Helper()
	servertest.Eventually(who.T, "the submission", func() bool {
		return answer[map[string]int](who, 200, "GET /submissions/"+token+"?fields=status_id", nil)["status_id"] > 2
	})
}

func program(language int, source string, more ...any) object {
	submission := object{"language_id": language, "source_code": source}
	for i := 0; i < len(more); i += 2 {
		submission[more[i].(string)] = more[i+1]
	}
	return submission
}

// A part stands for any text that holds it.
type part string

// has compares the fields that want names, as JSON.
func has(t testing.TB, got, want object) {
	t.Helper()
	for name, value := range want {
		actual, present := got[name]
		if piece, ok := value.(part); ok {
			text, _ := json.Marshal(actual)
			present = present && strings.Contains(string(text), string(piece))
		} else {
			present = present && reflect.DeepEqual(actual, asJSON(value))
		}
		if !present {
			t.Errorf("%s is %#.300v, want %#.300v (message: %.200v, compile_output: %.300v, stderr: %.300v)",
				name, actual, value, got["message"], got["compile_output"], got["stderr"])
		}
	}
}

func same(t testing.TB, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(asJSON(got), asJSON(want)) {
		t.Errorf("got %.500v, want %.500v", got, want)
	}
}

func asJSON(value any) (decoded any) {
	text, _ := json.Marshal(value)
	_ = json.Unmarshal(text, &decoded)
	return decoded
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// archive takes names and contents in turn.
func archive(t testing.TB, files ...string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		w, err := writer.Create(files[i])
		servertest.Check(t, err)
		_, err = io.WriteString(w, files[i+1])
		servertest.Check(t, err)
	}
	servertest.Check(t, writer.Close())
	return encoded(packed.String())
}
