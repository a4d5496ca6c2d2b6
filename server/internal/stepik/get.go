package stepik

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/lazy"
)

const maxSlug = 80

// Saved says what Get did.
type Saved struct {
	Folder string
	// Solution is the file to write one's code in.
	Solution string
	// Source says where the tests came from, and is empty if there were none.
	Source string
	// Notes tell of files that were kept or moved, and Failures of links that could not be followed.
	Notes, Failures []string
}

func (s *Saved) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Saved) missed(format string, args ...any) {
	s.Failures = append(s.Failures, fmt.Sprintf(format, args...))
}

// Get signs in and saves a step beneath root. It destroys nothing that is there.
func (c *Client) Get(ctx context.Context, at Address, root string) (Saved, error) {
	var saved Saved
	if err := c.SignIn(ctx); err != nil {
		return saved, err
	}
	t, err := c.task(ctx, at)
	if err != nil {
		return saved, err
	}
	s, err := parseStatement(t.step.Block.Text)
	if err != nil {
		return saved, fmt.Errorf("reading the statement: %w", err)
	}
	tests, attachments := c.tests(ctx, t, s, &saved), c.attachments(ctx, s.links, &saved)
	if ctx.Err() != nil {
		return saved, ctx.Err()
	}

	saved.Folder = filepath.Join(root, t.folder())
	if err := os.MkdirAll(saved.Folder, 0o777); err != nil {
		return saved, err
	}
	dir, err := os.OpenRoot(saved.Folder)
	if err != nil {
		return saved, err
	}
	defer dir.Close()
	f := folder{dir, &saved}
	errs := []error{f.saveCode(t), f.update("task.md", files{"": t.step.Block.Text}), f.update("tests", tests), saveMeta(saved.Folder, t)}
	for name, content := range attachments {
		errs = append(errs, f.offer(name, content))
	}
	return saved, errors.Join(errs...)
}

var (
	notInSlug  = lazy.Regexp(`[^\pL\pN_\s\pZ-]`)
	separators = lazy.Regexp(`[\s\pZ-]+`)
)

func slug(title string) string {
	title = notInSlug().ReplaceAllString(strings.ReplaceAll(strings.ToLower(title), "ё", "е"), "")
	letters := []rune(strings.Trim(separators().ReplaceAllString(title, "-"), "-"))
	return cmp.Or(string(letters[:min(len(letters), maxSlug)]), "task")
}

func (t task) folder() string {
	name := fmt.Sprintf("%02d", t.step.Position)
	if strings.TrimSpace(t.step.Title) != "" {
		name += "-" + slug(t.step.Title)
	}
	return filepath.Join(slug(t.course.Title), slug(t.section.Title), slug(t.lesson.Title), name)
}

func (f folder) saveCode(t task) error {
	template := t.template()
	name := func(n int) string { return fmt.Sprintf("task%d_%d%s", t.step.Position, n, template.extension) }
	f.saved.Solution = filepath.Join(f.saved.Folder, name(1))
	_, first := f.fill(name(1), template.code)
	_, second := f.fill(name(2), "")
	if t.last.ID == nil || t.last.Reply.Code == "" {
		return errors.Join(first, second)
	}
	extension := cmp.Or(extensionOf(t.last.Reply.Language), template.extension)
	filled, err := f.fill("solution"+extension, t.last.Reply.Code)
	if err == nil && !filled {
		other := fmt.Sprintf("solution_%d%s", *t.last.ID, extension)
		f.saved.note("solution%s is kept as it is; your last submission is in %s", extension, other)
		err = f.offer(other, t.last.Reply.Code)
	}
	return errors.Join(first, second, err)
}

// saveMeta leaves function_name alone once it is there, since the learner may have corrected it.
func saveMeta(dir string, t task) error {
	name := filepath.Join(dir, "meta.json")
	meta := map[string]any{
		"step_id": t.step.ID, "step_position": t.step.Position, "step_title": t.step.Title,
		"lesson_id": t.lesson.ID, "lesson_title": t.lesson.Title,
		"section_id": t.section.ID, "section_title": t.section.Title,
		"course_id": t.course.ID, "course_title": t.course.Title,
		"submission_id": t.last.ID, "submission_status": t.last.Status,
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		meta["function_name"] = t.template().function()
	}
	return saveJSON(name, meta)
}

var (
	plainName = lazy.Regexp(`^[\pL\pN_][\pL\pN_ .-]*[\pL\pN]$`)
	// reservedName matches what Tryout or pytest would obey, and what Get writes itself.
	reservedName = regexp.MustCompile(`(?i)\.(toml|ini|cfg)$|^(conftest\.py|(stepik_config|secrets|meta)\.json|task\.md|tests)$`)
)

// attachments are the files on Stepik that the statement links to, other than archives.
func (c *Client) attachments(ctx context.Context, links []*url.URL, saved *Saved) files {
	found := files{}
	for _, link := range links {
		name := path.Base(link.Path)
		if !onStepik(link) || !strings.HasPrefix(path.Clean(link.Path), "/media/attachments/") || isZIP(link) {
			continue
		}
		if !plainName().MatchString(name) || reservedName.MatchString(name) {
			saved.note("%s is not saved, because a file of that name could change settings", link)
		} else if content, err := c.download(ctx, link.String()); err != nil {
			saved.missed("the attachment %s was not saved: %v", name, err)
		} else {
			found[name] = string(content)
		}
	}
	return found
}
