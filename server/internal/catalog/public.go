package catalog

import (
	"cmp"
	"crypto/hmac"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/statement"
)

// shownTestBytes bounds the text of all of a problem's visible tests on its page.
const shownTestBytes = 1 << 20

// A Reader says how to present a problem.
type Reader struct {
	Locale string
	// Server is the address that attachments' URLs begin with.
	Server string
	// Defaults are the limits of a problem that sets none.
	Defaults problems.Limits
}

// Describe returns all that a student may know of a problem.
func (c *Catalog) Describe(caller auth.Caller, id string, reader Reader) (api.Problem, error) {
	e, err := c.Find(caller, id)
	if err == nil {
		err = e.mayRead(caller)
	}
	if err != nil {
		return api.Problem{}, err
	}
	p, err := c.Problem(e)
	if err != nil {
		return api.Problem{}, err
	}
	folder := c.attachmentsURL(e, reader.Server)
	shown := api.Problem{
		ProblemSummary: e.summary(caller),
		Kind:           cmp.Or(string(p.Kind), "batch"),
		Locales:        append([]string{}, slices.Sorted(maps.Keys(p.Statements))...),
		Languages:      allowedLanguages(p, e.Rules),
		Starters:       map[string]string{},
		Limits: api.Limits{
			TimeMS:   new(cmp.Or(p.Limits.Time, reader.Defaults.Time).Milliseconds()),
			MemoryMB: new(cmp.Or(p.Limits.Memory, reader.Defaults.Memory) >> 20),
		},
		InputFile: p.InputFile, OutputFile: p.OutputFile, TotalTests: len(p.Tests), Attachments: []api.Attachment{},
	}
	maps.Copy(shown.Starters, p.Starters)
	for _, file := range p.Attachments {
		link := url.URL{Path: file.Name}
		shown.Attachments = append(shown.Attachments, api.Attachment{Name: file.Name, URL: folder + link.EscapedPath()})
	}
	shown.Locale = chooseLocale(shown.Locales, reader.Locale)
	shown.Statement = statement.Render(p.Statements[shown.Locale], folder)
	shown.Tests, err = visibleTests(p)
	return shown, err
}

// Preview renders a statement that a teacher is writing, with the attachments that have been saved.
func (c *Catalog) Preview(caller auth.Caller, id, markdown, server string) (api.Preview, error) {
	e, err := c.Taught(caller, id)
	if err != nil {
		return api.Preview{}, err
	}
	return api.Preview{HTML: statement.Render(markdown, c.attachmentsURL(e, server))}, nil
}

func (c *Catalog) attachmentsURL(e Entry, server string) string {
	return server + "/api/v1/problems/" + url.PathEscape(e.ID) + "/attachments/" + c.attachmentKey(e) + "/"
}

func chooseLocale(available []string, wanted string) string {
	base := func(tag string) string { return strings.ToLower(strings.Split(tag, "-")[0]) }
	if slices.Contains(available, wanted) {
		return wanted
	}
	for _, choice := range []string{base(wanted), "", "en"} {
		if i := slices.IndexFunc(available, func(tag string) bool { return base(tag) == choice }); i >= 0 {
			return available[i]
		}
	}
	return append(available, "")[0]
}

func allowedLanguages(p *problems.Problem, rules api.Rules) []string {
	if len(rules.Languages) == 0 {
		return append([]string{}, p.Languages...)
	}
	return slices.DeleteFunc(slices.Clone(rules.Languages), func(id string) bool {
		return len(p.Languages) > 0 && !slices.Contains(p.Languages, id)
	})
}

func visibleTests(p *problems.Problem) ([]api.VisibleTest, error) {
	tests, room := []api.VisibleTest{}, int64(shownTestBytes)
	for _, test := range p.Tests {
		if !test.Visible {
			continue
		}
		shown := api.VisibleTest{Test: api.Test{Name: test.Name}}
		for i, text := range []*string{&shown.Input, &shown.Expected} {
			blob := []*sandbox.Blob{test.Input, test.Expected}[i]
			head, err := blob.Head(min(verdict.KeptBytes, room))
			if err != nil {
				return nil, err
			}
			*text, room = string(head), room-int64(len(head))
			shown.Truncated = shown.Truncated || int64(len(head)) < blob.Size()
		}
		tests = append(tests, shown)
	}
	return tests, nil
}

// A browser sends no token for an image, so its URL holds the proof that the statement was given out.
func (c *Catalog) attachmentKey(e Entry) string {
	return path.Ext(c.options.Signer.Sign("attachment", strconv.Itoa(e.Revision), e.ID))[1:]
}

// Attachment returns a public file of a problem's present revision to whoever has the key in its URL.
func (c *Catalog) Attachment(id, key, name string) (*sandbox.Blob, error) {
	if e := c.Entry(id); e.exists() && hmac.Equal([]byte(key), []byte(c.attachmentKey(e))) {
		p, err := c.Problem(e)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(p.Attachments, func(f sandbox.File) bool { return f.Name == name }); i >= 0 {
			return p.Attachments[i].Content, nil
		}
	}
	return nil, api.NotFound("file_not_found", "There is no such attachment. Reload the problem.")
}
