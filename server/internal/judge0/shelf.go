package judge0

import (
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/tryout-judge/tryout/server/internal/store"
)

const (
	// rowOverhead is about what a row costs beyond its content.
	rowOverhead = 256
	// A sweep follows every sweepEvery, and whenever 1/slack of the room has been filled. It frees that much.
	sweepEvery = 10 * time.Minute
	slack      = 8
)

// A shelf keeps finished submissions in the database, since applications come back for them long afterwards.
type shelf struct {
	db        *store.DB
	keepTime  time.Duration
	keepBytes int64

	mu    sync.Mutex
	added int64
	swept time.Time
}

// put stores submissions in place of any with their tokens, and notes the callbacks that they are owed.
func (s *shelf) put(finished ...submission) error {
	rows := make([][]any, len(finished))
	var total int64
	for i, sub := range finished {
		body, err := json.Marshal(sub)
		if err != nil {
			return err
		}
		size := int64(len(body)) + rowOverhead
		var bulk []any
		for _, content := range sub.bulk() {
			size, bulk = size+int64(len(*content)), append(bulk, *content)
		}
		rows[i], total = append([]any{sub.Token, sub.Owner, sub.FinishedAt.UnixMilli(), size, string(body)}, bulk...), total+size
	}
	if s.due(total) {
		if err := s.sweep(); err != nil {
			return err
		}
	}
	return s.db.Write(func(tx *store.Tx) error {
		for i, sub := range finished {
			err := tx.Exec(`REPLACE INTO judge0_submissions (token, owner, finished_at, size, body, `+strings.Join(bulkFields, ", ")+`)
				VALUES (?`+strings.Repeat(", ?", len(rows[i])-1)+`)`, rows[i]...)
			if err == nil && sub.CallbackURL != "" {
				err = tx.Exec(`REPLACE INTO judge0_callbacks (token, address) VALUES (?, ?)`, sub.Token, sub.CallbackURL)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *shelf) due(size int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.added += size; s.added < s.keepBytes/slack && time.Since(s.swept) < sweepEvery {
		return false
	}
	s.added, s.swept = size, time.Now()
	return true
}

// sweep makes room at the cost of whoever holds the most, so that one client's flood pushes out only its own.
func (s *shelf) sweep() error {
	room := s.keepBytes - s.keepBytes/slack
	return s.db.Write(func(tx *store.Tx) error {
		if err := tx.Exec(`DELETE FROM judge0_submissions WHERE finished_at < ?`, s.oldest()); err != nil {
			return err
		}
		held, err := store.Value[int64](tx, `SELECT coalesce(sum(size), 0) FROM judge0_submissions`)
		if err != nil || held <= room {
			return err
		}
		return tx.Exec(`
			WITH own AS (SELECT id, size, sum(size) OVER (PARTITION BY owner ORDER BY finished_at DESC, id DESC) AS held FROM judge0_submissions),
				everyones AS (SELECT id, sum(size) OVER (ORDER BY held, id DESC) AS held FROM own)
			DELETE FROM judge0_submissions WHERE id IN (SELECT id FROM everyones WHERE held > ?)`, room)
	})
}

func (s *shelf) oldest() int64 {
	return time.Now().Add(-s.keepTime).UnixMilli()
}

// get leaves out the bulk that the view does not show.
func (s *shelf) get(token string, view View) (submission, error) {
	columns := []string{"body"}
	for _, field := range bulkFields {
		if !view.shows(field) {
			field = "NULL"
		}
		columns = append(columns, field)
	}
	return store.One(s.db, func(found *submission) []any {
		into := []any{store.JSON{Of: found}}
		for _, content := range found.bulk() {
			into = append(into, content)
		}
		return into
	}, `SELECT `+strings.Join(columns, ", ")+` FROM judge0_submissions WHERE token = ? AND finished_at >= ?`, token, s.oldest())
}

func (s *shelf) remove(token string) error {
	return s.db.Exec(`DELETE FROM judge0_submissions WHERE token = ?`, token)
}

// page lists an owner's tokens, other than those to leave out, and counts them.
func (s *shelf) page(owner string, leaveOut []string, offset, limit int) (tokens []string, total int, err error) {
	const matching = ` FROM judge0_submissions WHERE owner = ? AND finished_at >= ? AND token NOT IN (SELECT value FROM json_each(?))`
	args := []any{owner, s.oldest(), store.JSON{Of: leaveOut}}
	if total, err = store.Value[int](s.db, `SELECT count(*)`+matching, args...); err != nil {
		return nil, 0, err
	}
	tokens, err = store.All(s.db, store.Column[string],
		`SELECT token`+matching+` ORDER BY finished_at DESC, id DESC LIMIT ? OFFSET ?`, append(args, limit, offset)...)
	return tokens, total, err
}
