package recipe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	downloads       = "downloads"
	downloadTimeout = 10 * time.Minute
)

// A Source is a pinned release archive. It is taken from the mirror that apt is set up with, else from upstream.
type Source struct {
	Pool   string // the path under Debian's pool/main, such as "q/quickjs/quickjs_2025.04.26.orig.tar.xz"
	SHA256 string
	// Upstream is the maker's address for the same release, if there is one.
	Upstream string
	// UpstreamSHA256 is set when Debian has repacked the archive.
	UpstreamSHA256 string
}

// Unpack puts the source's files in dir, without the folder that wraps them in the archive.
func (j *Job) Unpack(ctx context.Context, source Source, dir string) error {
	archive, err := j.cache.download(ctx, source)
	if err != nil {
		return err
	}
	staging, err := os.MkdirTemp(j.Scratch, "unpack")
	if err != nil {
		return err
	}
	command := []string{"tar", "--no-same-owner", "-xf", archive}
	if path.Ext(archive) == ".deb" {
		command = []string{"dpkg-deb", "-x", archive, "."}
	}
	if err := j.Run(ctx, staging, command...); err != nil {
		return err
	}
	entries, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	if len(entries) == 1 && entries[0].IsDir() {
		staging = filepath.Join(staging, entries[0].Name())
	}
	return os.Rename(staging, dir)
}

func (c *Cache) download(ctx context.Context, source Source) (string, error) {
	name := path.Base(source.Pool)
	file := filepath.Join(c.root, downloads, source.SHA256[:16]+"-"+name)
	unlock, err := c.lock(ctx, file+lockSuffix, name)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(file); err == nil {
		markUsed(file)
		return file, nil
	}

	c.progress.Printf("downloading %s", name)
	var addresses []string
	for _, mirror := range aptMirrors(ctx) {
		addresses = append(addresses, mirror+"pool/main/"+source.Pool)
	}
	if source.Upstream != "" {
		addresses = append(addresses, source.Upstream)
	}
	failures := []error{fmt.Errorf("cannot download %s: put a copy at %s", name, file)}
	for _, address := range addresses {
		err := fetch(ctx, address, file, source.SHA256, source.UpstreamSHA256)
		if err == nil {
			return file, nil
		}
		failures = append(failures, fmt.Errorf("%s: %w", address, err))
	}
	return "", errors.Join(failures...)
}

// aptMirrors lists the web addresses of apt's archives, each ending in a slash. Without apt there are none.
func aptMirrors(ctx context.Context) []string {
	out, _ := exec.CommandContext(ctx, "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").Output()
	var mirrors []string
	for _, address := range strings.Fields(string(out)) {
		if strings.HasPrefix(address, "http") && !slices.Contains(mirrors, address) {
			mirrors = append(mirrors, address)
		}
	}
	// Debian's main archive has the sources, and other archives are not asked if it answers.
	slices.SortStableFunc(mirrors, func(a, b string) int { return mirrorRank(a) - mirrorRank(b) })
	return mirrors
}

func mirrorRank(address string) int {
	if strings.HasSuffix(address, "/debian/") {
		return 0
	}
	return 1
}

// fetch writes file only if the content has one of the given hashes.
func fetch(ctx context.Context, address, file string, hashes ...string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	// Otherwise a .tar.gz may arrive decompressed, with another hash.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(content)
	if got := hex.EncodeToString(sum[:]); !slices.Contains(hashes, got) {
		return fmt.Errorf("its SHA-256 is %s, and the recipe pins %s", got, hashes[0])
	}
	return WriteFile(file, content)
}

// WriteFile replaces a file in one step, so that no reader sees half of it.
func WriteFile(file string, content []byte) error {
	partial := file + partialSuffix
	if err := os.WriteFile(partial, content, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, file)
}
