// Package languages lets a superuser change the languages in force, and keeps the changes in the database.
package languages

import (
	"fmt"
	"slices"
	"sync"

	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/store"
)

// A Service lays the stored definitions over those that the server started with.
type Service struct {
	// Offered, when set, says that workers run the code, and whether any can run a language.
	Offered func(language.Language) bool

	db      *store.DB
	builder *language.Builder
	shipped []language.Language
	editing sync.Mutex
}

// Definitions lists every language with its commands, disabled ones included.
type Definitions struct {
	Languages []language.Language `json:"languages"`
}

// Open puts the stored definitions in force.
func Open(db *store.DB, builder *language.Builder) (*Service, error) {
	s := &Service{db: db, builder: builder, shipped: builder.Catalog().All()}
	all, err := s.merged(db)
	if err == nil {
		err = builder.Catalog().Replace(all)
	}
	if err != nil {
		return nil, fmt.Errorf("loading the stored languages: %w", err)
	}
	return s, nil
}

// List returns the enabled languages, without their commands.
func (s *Service) List() api.Languages {
	list := []api.Language{}
	for _, l := range s.builder.Catalog().All() {
		if l.Disabled {
			continue
		}
		shown := api.Language{ID: l.ID, Name: l.Name, Aliases: append([]string{}, l.Aliases...), File: l.Main, Available: true}
		if s.Offered != nil {
			shown.NoWorker = !s.Offered(l)
		} else if err := s.builder.Available(l); err != nil {
			shown.Available, shown.Reason = false, err.Error()
		}
		list = append(list, shown)
	}
	return api.Languages{Languages: list}
}

// Definitions returns all that is in force.
func (s *Service) Definitions() Definitions { return Definitions{s.builder.Catalog().All()} }

// Put adds or replaces a language, for the next run.
func (s *Service) Put(id string, l language.Language) (Definitions, error) {
	if l.ID != "" && l.ID != id {
		return Definitions{}, api.Invalid("invalid_language", "The definition's id must be the one in the address.")
	}
	l.ID = id
	return s.change(`REPLACE INTO languages (id, definition) VALUES (?, ?)`, id, store.JSON{Of: l})
}

// Reset removes a language that was added, or restores a shipped one to how it came.
func (s *Service) Reset(id string) (Definitions, error) {
	if !slices.ContainsFunc(s.builder.Catalog().All(), func(l language.Language) bool { return l.ID == id }) {
		return Definitions{}, api.NotFound("unknown_language", "There is no language %.40q.", id)
	}
	return s.change(`DELETE FROM languages WHERE id = ?`, id)
}

func (s *Service) change(statement string, args ...any) (Definitions, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	var all []language.Language
	err := s.db.Write(func(tx *store.Tx) (err error) {
		if err := tx.Exec(statement, args...); err != nil {
			return err
		}
		if all, err = s.merged(tx); err != nil {
			return err
		}
		if err := new(language.Catalog).Replace(all); err != nil {
			return api.Invalid("invalid_language", "%v", err)
		}
		return nil
	})
	if err != nil {
		return Definitions{}, err
	}
	return Definitions{all}, s.builder.Catalog().Replace(all)
}

func (s *Service) merged(r store.Reader) ([]language.Language, error) {
	stored, err := store.All(r, store.JSONColumn[language.Language], `SELECT definition FROM languages ORDER BY id`)
	all := slices.Clone(s.shipped)
	for _, l := range stored {
		if i := slices.IndexFunc(all, func(shipped language.Language) bool { return shipped.ID == l.ID }); i >= 0 {
			all[i] = l
		} else {
			all = append(all, l)
		}
	}
	return all, err
}
