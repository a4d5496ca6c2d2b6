package stepik

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tryout-judge/tryout/server/internal/gitignore"
)

// stepik-grader's names and defaults.
const (
	ConfigFile      = "stepik_config.json"
	DefaultRoot     = "StepikTasks"
	DefaultSecrets  = "secrets.json"
	DefaultRedirect = "http://localhost:8080/callback"
)

// Config is ConfigFile, in the working folder. It names places on this machine, and nothing else.
type Config struct {
	RootDir     string `json:"root_dir"`
	SecretsPath string `json:"secrets_path"`
}

// LoadConfig gives the defaults beside an error that matches fs.ErrNotExist.
func LoadConfig() (Config, error) {
	var c Config
	err := readJSON(ConfigFile, &c)
	return Config{RootDir: cmp.Or(c.RootDir, DefaultRoot), SecretsPath: cmp.Or(c.SecretsPath, DefaultSecrets)}, err
}

// Save writes ConfigFile.
func (c Config) Save() error { return savePrivate(ConfigFile, c) }

// Secrets are the keys of the learner's OAuth application, and its latest tokens.
type Secrets struct {
	ClientID     string  `json:"client_id"`
	ClientSecret string  `json:"client_secret"`
	RedirectURI  string  `json:"redirect_uri"`
	AccessToken  string  `json:"access_token,omitempty"`
	RefreshToken string  `json:"refresh_token,omitempty"`
	ExpiresAt    float64 `json:"expires_at,omitempty"` // in Unix seconds

	path string
}

// LoadSecrets makes the file private if it was not. If it is absent, the error matches fs.ErrNotExist,
// and the Secrets are ready to be filled in and saved.
func LoadSecrets(path string) (*Secrets, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	s := &Secrets{path: path}
	err := readJSON(path, s)
	s.RedirectURI = cmp.Or(s.RedirectURI, DefaultRedirect)
	switch {
	case err != nil:
		return s, err
	case s.ClientID == "" || s.ClientSecret == "":
		return s, fmt.Errorf("%s needs client_id and client_secret: copy them from %s", path, Applications)
	}
	return s, errors.Join(os.Chmod(path, 0o600), gitignore.Add(path))
}

// Save writes the secrets' file.
func (s *Secrets) Save() error { return savePrivate(s.path, s) }

func (s *Secrets) fresh() bool {
	return s.AccessToken != "" && time.Until(time.Unix(int64(s.ExpiresAt), 0)) > expiryMargin
}

func readJSON(path string, value any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), value); err != nil {
		return fmt.Errorf("%s is damaged, so mend or remove it: %w", path, err)
	}
	return nil
}

// saveJSON replaces a file whole or not at all, and keeps those of its keys that value does not have.
// Only the file's owner can read it.
func saveJSON(path string, value any) error {
	// Through a link, one file's secrets could be copied into another.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file: remove it", path)
	}
	merged := map[string]json.RawMessage{}
	if err := readJSON(path, &merged); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &merged)
	}
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(merged), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func savePrivate(path string, value any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := gitignore.Add(path); err != nil {
		return err
	}
	return saveJSON(path, value)
}
