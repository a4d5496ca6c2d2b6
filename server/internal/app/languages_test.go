package app_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/languages"
)

func TestSuperuserChangesLanguagesAtOnce(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := start(t, "--data", data)
	root := s.Root()
	pythonDefinition := call[languages.Definitions](root, "GET language-definitions", nil).Languages[0]
	pythonDefinition.Disabled = true
	root.Do("PUT language-definitions/python", pythonDefinition).OK()
	s.Do("POST runs", python("pass", "")).Refused(400, "unknown_language", "turned off")
	root.Do("PUT language-definitions/snake", object{
		"name": "Snake", "aliases": []string{"js"}, "extensions": []string{".s"}, "main": "main.s", "run": "{exe}",
	}).Refused(400, "invalid_language", `"js"`)

	s.Stop()
	s = start(t, "--data", data)
	equal(t, "the first language after a restart", call[api.Languages](s.Client, "GET languages", nil).Languages[0].ID, "javascript")
	s.Holding(root.Token).Do("DELETE language-definitions/python", nil).OK()
	s.Do("POST runs", python("pass", "")).OK()
}

// The definition is the one that the manual gives.
func TestRustIsAddedByTheAPIAlone(t *testing.T) {
	t.Parallel()
	sysroot, err := exec.CommandContext(t.Context(), "rustc", "--print", "sysroot").Output()
	if err != nil {
		t.Skip("rustc is not installed:", err)
	}
	manual, err := os.ReadFile("../../../docs/languages.md")
	check(t, err)
	definition := regexp.MustCompile(`(?s)\{\s+"name": "Rust".*?\n\}`).Find(manual)
	root := start(t).Root()
	root.Do("PUT language-definitions/rust", bytes.ReplaceAll(definition, []byte("SYSROOT"), bytes.TrimSpace(sysroot))).OK()
	root.Publish("sum", 3)
	work := call[api.Submission](root, "POST submissions?wait=true", object{"problem": "sum", "language": "rs", "code": `fn main() {
		let line = std::io::stdin().lines().next().unwrap().unwrap();
		println!("{}", line.split(' ').map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
	}`})
	if work.Result.Status != verdict.Accepted || work.Language != "rust" {
		t.Errorf("got %+v", *work.Result)
	}
}
