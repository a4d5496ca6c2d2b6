package language

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Catalog is the set of languages in force. It may be replaced while it is in use.
type Catalog struct {
	mu        sync.RWMutex
	languages []Language
}

// All returns every language, disabled ones included. The caller must not change the slice.
func (c *Catalog) All() []Language {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.languages
}

// Replace puts languages in force, or changes nothing if they are not valid together.
func (c *Catalog) Replace(languages []Language) error {
	owners := map[string]int{}
	for i, l := range languages {
		if err := l.Validate(); err != nil {
			return err
		}
		for _, name := range l.names() {
			name = strings.ToLower(name)
			if owner, taken := owners[name]; taken && owner != i {
				return fmt.Errorf("%q names both %s and %s", name, languages[owner].Name, l.Name)
			}
			owners[name] = i
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.languages = slices.Clone(languages)
	return nil
}

// Find returns the enabled language with that ID or alias, in any letter case.
func (c *Catalog) Find(name string) (Language, error) {
	var known []string
	for _, l := range c.All() {
		named := slices.ContainsFunc(l.names(), func(own string) bool { return strings.EqualFold(own, name) })
		switch {
		case named && l.Disabled:
			return Language{}, fmt.Errorf("%s is turned off on this server", l.Name)
		case named:
			return l, nil
		case !l.Disabled:
			known = append(known, l.ID)
		}
	}
	return Language{}, fmt.Errorf("unknown language %.40q: use one of %s", name, strings.Join(known, ", "))
}

// ForFile returns the enabled language that a file of that name is written in.
func (c *Catalog) ForFile(name string) (Language, bool) {
	var found Language
	for _, l := range c.All() {
		// The exact letter case wins, because .C is C++ and .c is C.
		if !l.Disabled && slices.Contains(l.Extensions, path.Ext(name)) {
			return l, true
		}
		if !l.Disabled && found.ID == "" && l.IsSource(name) {
			found = l
		}
	}
	return found, found.ID != ""
}

func (l Language) names() []string {
	return append([]string{l.ID}, l.Aliases...)
}
