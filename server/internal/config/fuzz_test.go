package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func saved(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// A pyproject.toml that was only found may have come with a download.
func FuzzAFoundProjectStaysInItsFolder(f *testing.F) {
	f.Add("[tool.stepik-grader]\ntimeout_seconds = 2.5\nsandbox_max_cpu_seconds = '1'\nmax_output_bytes = 10\nencoding = 'cp1251'\nlint = true\n")
	f.Add("\uFEFF[tool.Stepik_Grader]\r\nglossary_store = 'a/../../b'\r\nglossary_missing_queue = 'q.json'\r\nai_base_url = 'x'\r\ntimeout = nan")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		t.Chdir(dir)
		saved(t, projectFile, text)
		var files Files
		if err := files.load("", "grade"); err != nil && !strings.Contains(err.Error(), projectFile) {
			t.Errorf("the error names no file: %v", err)
		}
		for setting, e := range files.entries {
			path, _ := e.value.(string)
			if setting == "ai_base_url" || setting == "ai_api_key_env" ||
				strings.HasPrefix(setting, "glossary") && !filepath.IsLocal(path) && !strings.Contains(path, filepath.Base(dir)) {
				t.Errorf("it sets %s to %v", setting, e.value)
			}
		}
	})
}

// A file of settings is taken, or refused by the name of the file or of the setting.
func FuzzSettings(f *testing.F) {
	f.Add("addr = '127.0.0.1:1'\nruns-per-minute = 5\nembed_origins = ['a', 'b']\nreconnect_time = '3s'\n")
	f.Add("embed_origins = [1, {a = 2}]\n")
	f.Add("addr = [[]]\n")
	f.Add("runs_per_minute = [1]\n[a]\nb = 1979-05-27")
	path := filepath.Join(f.TempDir(), "settings.toml")
	f.Fuzz(func(t *testing.T, text string) {
		saved(t, path, text)
		var line struct {
			Config File
			Server Server `embed:""`
		}
		parser, err := kong.New(&line, kong.DefaultEnvars("TRYOUT"), kong.Writers(t.Output(), t.Output()))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := parser.Parse([]string{"--config", path}); err != nil && !strings.Contains(err.Error(), path) && !strings.Contains(err.Error(), "--") {
			t.Errorf("the error names no cause: %v", err)
		}
	})
}
