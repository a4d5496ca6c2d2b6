package stepik

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// The bounds of one task's tests.
const (
	maxTestBytes = 256 << 20
	maxTestFiles = 2000
)

// gitHubListing is where GitHub's contents API stops listing a folder, without a sign that it has.
const gitHubListing = 1000

var gitHubPath = regexp.MustCompile(`^/([^/]+/[^/]+)/(tree|blob)/([^/]+)/(.+?)/?$`)

func isZIP(link *url.URL) bool { return strings.EqualFold(path.Ext(link.Path), ".zip") }

// tests takes the first source that has any. One that fails becomes a warning.
func (c *Client) tests(ctx context.Context, t task, s statement, saved *Saved) files {
	linked := func(read func(context.Context, *url.URL) (files, error)) files {
		for _, link := range s.links {
			found, err := read(ctx, link)
			if err != nil {
				saved.missed("the tests at %s were not taken: %v", link, err)
			} else if len(found) > 0 {
				return found
			}
		}
		return nil
	}
	var samples []pair
	for _, sample := range t.options.Samples {
		samples = append(samples, pair{sample[0], sample[1]})
	}
	for _, source := range []struct {
		name string
		read func() files
	}{
		{"the ZIP", func() files { return linked(c.zipTests) }},
		{"the statement's table", func() files { return numberedFiles(s.table, t.template().takesCalls()) }},
		{"GitHub", func() files { return linked(c.gitHubTests) }},
		{"the step's samples", func() files { return numberedFiles(samples, false) }},
	} {
		if found := source.read(); len(found) > 0 {
			saved.Source = source.name
			return found
		}
	}
	return nil
}

func (c *Client) zipTests(ctx context.Context, link *url.URL) (files, error) {
	if !isZIP(link) {
		return nil, nil
	}
	address := link.String()
	if link.Host == "github.com" { // where a file's own address is that of a page about it
		address = strings.Replace(address, "/blob/", "/raw/", 1)
	}
	packed, err := c.download(ctx, address)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	var found gathering
	for _, entry := range archive.File {
		if entry.FileInfo().IsDir() {
			continue
		}
		// The reader refuses an entry that is longer than it claims.
		err := found.add(path.Base(strings.ReplaceAll(entry.Name, `\`, "/")), entry.UncompressedSize64, func() ([]byte, error) {
			content, err := entry.Open()
			if err != nil {
				return nil, err
			}
			defer content.Close()
			return io.ReadAll(content)
		})
		if err != nil {
			return nil, err
		}
	}
	return found.laidOut(), nil
}

// gitHubTests lists the folder that a link names, or that holds the file that it names.
func (c *Client) gitHubTests(ctx context.Context, link *url.URL) (files, error) {
	match := gitHubPath.FindStringSubmatch(link.Path)
	if match == nil || strings.TrimPrefix(link.Host, "www.") != "github.com" {
		return nil, nil
	}
	folder := match[4]
	if match[2] == "blob" && testFile.MatchString(path.Base(folder)) {
		folder = path.Dir(folder)
	}
	contents := url.URL{
		Scheme: "https", Host: "api.github.com", Path: path.Join("/repos", match[1], "contents", folder),
		RawQuery: url.Values{"ref": {match[3]}}.Encode(),
	}
	body, err := c.download(ctx, contents.String())
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) { // a file that is no test
		return nil, err
	}
	var entries []struct {
		Name, Type string
		Size       uint64
		Address    string `json:"download_url"`
	}
	if err := json.Unmarshal(body, &entries); err != nil {
		return nil, err
	}
	if len(entries) >= gitHubListing {
		return nil, fmt.Errorf("GitHub lists only %d files of a folder, so some may be missing", gitHubListing)
	}
	var found gathering
	for _, entry := range entries {
		if entry.Type != "file" {
			continue
		}
		if err := found.add(entry.Name, entry.Size, func() ([]byte, error) { return c.download(ctx, entry.Address) }); err != nil {
			return nil, err
		}
	}
	return found.laidOut(), nil
}

// A gathering holds the test files of one source, within the bounds.
type gathering struct {
	files files
	bytes uint64
}

func (g *gathering) add(name string, size uint64, read func() ([]byte, error)) error {
	if !testFile.MatchString(name) {
		return nil
	}
	if _, taken := g.files[name]; taken {
		return fmt.Errorf("two files are named %s", name)
	}
	if g.bytes += min(size, maxTestBytes+1); g.bytes > maxTestBytes || len(g.files) == maxTestFiles {
		return fmt.Errorf("they are more than %d MiB or %d files", maxTestBytes>>20, maxTestFiles)
	}
	content, err := read()
	if g.files == nil {
		g.files = files{}
	}
	g.files[name] = string(content)
	return err
}
