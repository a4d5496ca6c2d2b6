package catalog

import (
	"cmp"
	"context"
	"io"
	"os"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/formats/own"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
)

// The length is checked apart: counted repeats of these classes would cost every process 10 ms at its start.
var idPattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]*$`)

// An ID is also the name of a folder, and so has no more bytes than a file system takes.
const maxIDLength, maxIDBytes = 100, 255

func isID(id string) bool {
	return len(id) <= maxIDBytes && utf8.RuneCountInString(id) <= maxIDLength && idPattern.MatchString(id)
}

// An Upload delivers files one at a time, as they arrive. A single ZIP stands for what it holds.
type Upload func(take func(name string, content io.Reader) error) error

// Create makes a draft that belongs to the caller.
func (c *Catalog) Create(ctx context.Context, caller auth.Caller, request api.NewProblem) (api.Workspace, error) {
	if len(request.Files) > 0 && (request.Title != "" || request.Statement != "" || len(request.Tests) > 0) {
		return api.Workspace{}, api.Invalid("invalid_request", "Give either files, or a title, a statement and tests.")
	}
	if err := c.checkCount(len(request.Files) + 2*len(request.Tests)); err != nil {
		return api.Workspace{}, err
	}
	return c.replace(ctx, caller, request.ID, new(0), func(_, source folder) error {
		if len(request.Files) > 0 {
			return source.writeAll(request.Files)
		}
		manifest, err := (&own.Manifest{Title: cmp.Or(request.Title, request.ID)}).Marshal()
		if err != nil {
			return err
		}
		if len(request.Tests) == 0 {
			request.Tests = []api.NewTest{{Visible: true}}
		}
		files := []api.ProblemFile{{Name: own.ManifestName, Data: manifest}, {Name: "statement.md", Content: request.Statement}}
		if err := source.writeAll(files); err != nil {
			return err
		}
		return source.addTests(request.Tests)
	})
}

// Replace makes an upload in any format the whole of a problem's next revision, or a new draft.
// If revision is not nil, that must still be the present one; zero means that there is none.
func (c *Catalog) Replace(
	ctx context.Context, caller auth.Caller, id string, revision *int, upload Upload,
) (api.Workspace, error) {
	return c.replace(ctx, caller, id, revision, func(scratch, source folder) error { return c.receive(upload, scratch, source) })
}

func (c *Catalog) replace(
	ctx context.Context, caller auth.Caller, id string, revision *int, fill func(scratch, source folder) error,
) (api.Workspace, error) {
	if _, err := c.replaceable(caller, id, revision); err != nil {
		return api.Workspace{}, err
	}
	var warnings []string
	err := c.withScratch(func(scratch folder) error {
		// The dot keeps the draft's name apart from any ID.
		source, draft := folder(scratch.path(id)), folder(scratch.path(".draft"))
		if err := fill(scratch, source); err != nil {
			return err
		}
		p, closer, err := formats.Open(source.packagePath())
		if err != nil {
			return invalid(err)
		}
		defer closer.Close()
		for _, warning := range p.Warnings {
			warnings = append(warnings, scratch.hideIn(warning))
		}
		if err := c.convert(ctx, p, draft); err != nil {
			return err
		}
		defer c.lock(id)()
		e, err := c.replaceable(caller, id, revision)
		if err == nil {
			err = c.publish(e, draft, caller.ID)
		}
		return err
	})
	if err != nil {
		return api.Workspace{}, err
	}
	return c.workspace(caller, c.Entry(id), warnings...)
}

func (c *Catalog) replaceable(caller auth.Caller, id string, revision *int) (Entry, error) {
	e := c.Entry(id)
	creating := revision != nil && *revision == 0
	switch {
	case !isID(id):
		return e, api.Invalid("invalid_id", "A problem's id is up to %d letters, digits and . _ -, such as two-sum, in up to %d bytes.", maxIDLength, maxIDBytes)
	case e.exists() && (creating || !e.TaughtBy(caller)):
		return e, api.Conflict("problem_exists", "The id %q is taken. Choose another.", id)
	case revision != nil && *revision != e.Revision:
		return e, api.Conflict("edit_conflict", "The problem is at revision %d, not %d. Reload it.", e.Revision, *revision)
	case !e.exists():
		return Entry{ID: id, state: api.ProblemDraft, owner: caller.ID, course: caller.Course}, nil
	}
	return e, e.writable()
}

func (e Entry) writable() error {
	if e.path != "" {
		return api.Conflict("read_only", "This problem's files come from the server's checkout. "+
			"Change them there, or export the problem and upload it under another id.")
	}
	return nil
}

func (c *Catalog) checkCount(files int) error {
	if limit := c.options.Upload.Files; files > limit {
		return api.TooLarge("too_many_files", "An upload may have %d files.", limit)
	}
	return nil
}

// receive puts an upload's files in a new folder.
func (c *Catalog) receive(upload Upload, scratch, into folder) error {
	given, last := nameSet{}, ""
	err := upload(func(name string, content io.Reader) error {
		if err := cmp.Or(given.add(name), c.checkCount(len(given))); err != nil {
			return err
		}
		last = name
		return into.write(name, content)
	})
	switch {
	case err != nil:
		return err
	case len(given) == 0:
		return api.Invalid("invalid_files", "The upload has no files.")
	case len(given) > 1 || !strings.EqualFold(path.Ext(last), ".zip"):
		return nil
	}
	archive := folder(scratch.path(".upload"))
	if err := os.Rename(string(into), string(archive)); err != nil {
		return err
	}
	return archive.hide(invalid(formats.Unpack(archive.path(last), string(into), c.options.Upload)))
}

// packagePath is the folder, or its only file if that is a whole package in JSON.
func (f folder) packagePath() string {
	if entries, _ := os.ReadDir(string(f)); len(entries) == 1 && strings.EqualFold(path.Ext(entries[0].Name()), ".json") {
		return f.path(entries[0].Name())
	}
	return string(f)
}
