package app_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"testing"

	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestMain(m *testing.M) { languagetest.Main(m) }

type (
	object = servertest.Object
	client = servertest.Client
)

const (
	sum = servertest.SumSolution
	// slow is right, and takes most of a test's wall-clock time without using a core.
	slow = "import time; time.sleep(0.7)\n" + sum
)

var (
	check      = servertest.Check
	python     = servertest.Python
	eventually = servertest.Eventually
)

func call[T any](c client, request string, body any) T {
	c.T.Helper()
	return servertest.Call[T](c, request, body)
}

// bare runs a server with no problems.
func bare(t *testing.T, flags ...string) *servertest.Server {
	t.Helper()
	return servertest.Start(t, append([]string{"--problems", t.TempDir()}, flags...)...)
}

// start is bare with rate limits that stay out of the way.
func start(t *testing.T, flags ...string) *servertest.Server {
	t.Helper()
	return bare(t, append([]string{"--runs-per-minute=100000", "--submits-per-minute=100000"}, flags...)...)
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %.600s, want %.600s", what, fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func zipOf(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		w, err := archive.Create(name)
		check(t, err)
		_, err = io.WriteString(w, content)
		check(t, err)
	}
	check(t, archive.Close())
	return packed.Bytes()
}

func unzip(t testing.TB, packed []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	check(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		if !file.FileInfo().IsDir() {
			content, err := fs.ReadFile(archive, file.Name)
			check(t, err)
			files[file.Name] = string(content)
		}
	}
	return files
}
