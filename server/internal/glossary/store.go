package glossary

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileBytes bounds a file of cards, and the queue's.
const maxFileBytes = 16 << 20

// A storedCard is a card in stepik-grader's format.
type storedCard struct {
	ID                         string
	Title, Summary, Hint, Body translated
	Syntax, Section            translated
	DocsURL                    string `json:"docs_url"`
	Docs                       string
	Aliases, Keywords, Tags    []string
	Examples                   []string
	RelatedErrors              []string `json:"related_errors"`
}

// A translated text is an object by language, or a string, which is Russian.
type translated struct{ EN, RU, ZH string }

func (t *translated) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &t.RU)
	}
	type object translated
	if json.Unmarshal(data, (*object)(t)) != nil {
		return fmt.Errorf(`%.40s must be a string, or an object such as {"en": "…", "ru": "…"}`, data)
	}
	return nil
}

func readStore(store string) (cards []*card, err error) {
	files, err := storeFiles(store)
	if err != nil {
		return nil, err
	}
	seen := map[string]string{}
	for _, file := range files {
		entries, err := readList(file, "cards")
		if err != nil {
			return nil, err
		}
		for i, entry := range entries {
			c, err := parseCard(entry)
			if err != nil {
				return nil, fmt.Errorf("%s: card %d: %w", file, i+1, err)
			}
			id := strings.ToLower(c.ID)
			if seen[id] != "" {
				return nil, fmt.Errorf("%s: the id %q is already taken in %s", file, c.ID, seen[id])
			}
			seen[id], cards = file, append(cards, c)
		}
	}
	return cards, nil
}

func storeFiles(store string) (files []string, err error) {
	if info, err := os.Stat(store); err != nil || !info.IsDir() {
		return []string{store}, err
	}
	entries, err := os.ReadDir(store)
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".json") && name[0] != '_' && name[0] != '.' {
			files = append(files, filepath.Join(store, name))
		}
	}
	if err == nil && files == nil {
		err = fmt.Errorf("%s holds no .json file of cards", store)
	}
	return files, err
}

// readList reads a file that is a JSON list, or an object with the list under key.
func readList(file, key string) (list []json.RawMessage, err error) {
	if info, err := os.Stat(file); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s must be a file of at most %d MiB", file, maxFileBytes>>20)
	}
	text, err := os.ReadFile(file)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, err
	}
	var wrapper map[string]json.RawMessage
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &wrapper)); ok {
		return nil, fmt.Errorf("%s:%d: this is not JSON: %w", file, 1+bytes.Count(text[:broken.Offset], []byte("\n")), broken)
	}
	if wrapper != nil {
		text = wrapper[key]
	}
	if json.Unmarshal(text, &list) != nil {
		return nil, fmt.Errorf(`%s must be a list, or {%q: […]}`, file, key)
	}
	return list, nil
}

func parseCard(entry json.RawMessage) (*card, error) {
	var s storedCard
	if err := json.Unmarshal(entry, &s); err != nil {
		return nil, err
	}
	if s.ID == "" || s.Title == (translated{}) {
		return nil, errors.New("it needs an id and a title")
	}
	summary := cmp.Or(s.Summary, s.Hint)
	c := &card{
		ID: s.ID, topic: topicCourse, Aliases: s.Aliases, examples: s.Examples,
		Keywords: slices.Concat(s.Keywords, s.Tags, s.RelatedErrors, []string{s.Section.EN, s.Section.RU, s.Section.ZH}),
		EN:       wording{s.Title.EN, summary.EN, s.Body.EN},
		RU:       wording{s.Title.RU, summary.RU, s.Body.RU},
		ZH:       wording{s.Title.ZH, summary.ZH, s.Body.ZH},
	}
	if syntax := cmp.Or(s.Syntax.EN, s.Syntax.RU, s.Syntax.ZH); syntax != "" {
		c.examples = append([]string{syntax}, c.examples...)
	}
	// Any other scheme could run a script in the reader's page.
	if link := cmp.Or(s.DocsURL, s.Docs); strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") {
		c.docsURL = link
	}
	return c, nil
}
