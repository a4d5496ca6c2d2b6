package judge0

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const usualPage, maxPage = 20, 100

// find gives store.ErrNoRow for an unknown token.
func (s *Service) find(token string, view View) (submission, error) {
	s.mu.Lock()
	l := s.live[token]
	s.mu.Unlock()
	if l != nil {
		return l.now(), nil
	}
	return s.shelf.get(token, view)
}

func (s *Service) errUnknown() error {
	return api.NotFound("submission_not_found", "There is no such submission. They are kept for up to %s.", s.options.KeepTime)
}

// Get gives a submission to whoever has its token.
func (s *Service) Get(token string, view View) (Reply, error) {
	found, err := s.find(token, view)
	if err != nil {
		return nil, store.OrMissing(err, s.errUnknown())
	}
	return view.reply(found)
}

// Delete removes one of the caller's own submissions, once it has finished, and gives it for the last time.
func (s *Service) Delete(caller auth.Caller, token string, view View) (Reply, error) {
	s.mu.Lock()
	l := s.live[token]
	s.mu.Unlock()
	found, err := s.find(token, view)
	switch {
	case err != nil:
		return nil, store.OrMissing(err, s.errUnknown())
	case found.Owner != caller.ID:
		return nil, api.Forbidden("forbidden", "Only the account that made a submission may delete it.")
	case found.Status <= processing:
		return nil, api.Invalid("invalid_request", "submission cannot be deleted because its status is %d (%s)", found.Status, descriptions[found.Status])
	case l != nil:
		<-l.stored
	}
	if err := s.shelf.remove(token); err != nil {
		return nil, err
	}
	view.base64 = true
	return view.reply(found)
}

// WriteBatch writes the submissions with these tokens, and null for each that is unknown.
func (s *Service) WriteBatch(w io.Writer, tokens string, view View) error {
	list := strings.FieldsFunc(tokens, func(r rune) bool { return r == ',' || r == ' ' })
	if err := checkBatchSize(len(list), maxBatch); err != nil {
		return err
	}
	return s.write(w, list, view, nil)
}

// WritePage writes a page of the caller's own submissions: the unfinished ones, and then the newest first.
func (s *Service) WritePage(w io.Writer, caller auth.Caller, params Params, view View) error {
	page, errPage := count(params, "page", 1)
	size, errSize := count(params, "per_page", usualPage)
	if err := cmp.Or(errPage, errSize); err != nil {
		return err
	}
	size = min(size, maxPage)
	tokens, first := s.liveTokens(caller.ID), (page-1)*size
	shown := slices.Clone(tokens[min(first, len(tokens)):min(first+size, len(tokens))])
	stored, total, err := s.shelf.page(caller.ID, tokens, max(0, first-len(tokens)), size-len(shown))
	if err != nil {
		return err
	}
	total += len(tokens)
	pages := max(1, (total+size-1)/size)
	meta := Reply{"current_page": page, "prev_page": orNull(page - 1), "next_page": nil, "total_pages": pages, "total_count": total}
	if page < pages {
		meta["next_page"] = page + 1
	}
	return s.write(w, append(shown, stored...), view, meta)
}

func count(params Params, name string, usual int) (int, error) {
	text := cmp.Or(params[name].text, strconv.Itoa(usual))
	value, err := strconv.ParseInt(text, 10, 32)
	if err != nil || value < 1 {
		return 0, api.Invalid("invalid_request", "invalid %s: %.20s", name, text)
	}
	return int(value), nil
}

func (s *Service) liveTokens(owner string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	tokens := []string{}
	for token, l := range s.live {
		if l.Owner == owner {
			tokens = append(tokens, token)
		}
	}
	slices.SortFunc(tokens, func(a, b string) int { return s.live[b].CreatedAt.Compare(s.live[a].CreatedAt) })
	return tokens
}

// write holds one submission at a time, since each may be tens of megabytes.
// So it goes through them twice where one of them could make it refuse the whole list.
func (s *Service) write(w io.Writer, tokens []string, view View, meta Reply) error {
	for i := 0; i < len(tokens) && !view.base64; i++ {
		if _, err := s.listed(tokens[i], view); err != nil {
			return err
		}
	}
	var err error
	emit := func(before string, value any) {
		if err == nil {
			_, err = io.WriteString(w, before)
		}
		if err == nil && value != nil {
			err = json.NewEncoder(w).Encode(value)
		}
	}
	emit(`{"submissions":[`, nil)
	for i, separator := 0, ""; i < len(tokens) && err == nil; i, separator = i+1, "," {
		var reply Reply
		reply, err = s.listed(tokens[i], view)
		emit(separator, reply)
	}
	emit("]", nil)
	if meta != nil {
		emit(`,"meta":`, meta)
	}
	emit("}", nil)
	return err
}

// listed is nil for an unknown token.
func (s *Service) listed(token string, view View) (Reply, error) {
	found, err := s.find(token, view)
	if errors.Is(err, store.ErrNoRow) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	reply, err := view.reply(found)
	if err != nil {
		return nil, errNotText("one or more submissions")
	}
	return reply, nil
}
