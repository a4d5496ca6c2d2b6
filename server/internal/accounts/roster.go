package accounts

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tryout-judge/tryout/server/internal/api"
	"github.com/tryout-judge/tryout/server/internal/auth"
	"github.com/tryout-judge/tryout/server/internal/store"
)

const maxRoster = 5000

type rosterRow struct {
	api.NewUser
	line int
}

// Import creates an account for every row of a class list in CSV, or for none.
func (s *Service) Import(caller auth.Caller, list []byte) (api.Roster, error) {
	rows, err := parseRoster(list)
	if err != nil {
		return api.Roster{}, err
	}
	created := make([]account, len(rows))
	roster := api.Roster{Accounts: make([]api.Credentials, len(rows))}
	for i, row := range rows {
		if created[i], roster.Accounts[i], err = s.prepare(caller, row.NewUser); err != nil {
			return api.Roster{}, onLine(row.line, err)
		}
	}
	return roster, s.db.Write(func(tx *store.Tx) error {
		for i, row := range rows {
			if err := created[i].insert(tx); err != nil {
				return onLine(row.line, err)
			}
		}
		return nil
	})
}

func onLine(line int, err error) error {
	if refusal, ok := errors.AsType[*api.Error](err); ok {
		refusal.Message = fmt.Sprintf("Line %d: %s No account was created.", line, refusal.Message)
	}
	return err
}

// parseRoster reads a table whose first row names its columns: username, and optionally name and password.
func parseRoster(list []byte) ([]rosterRow, error) {
	list, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), list)
	if err != nil || !utf8.Valid(list) || bytes.ContainsRune(list, utf8.RuneError) {
		return nil, api.Invalid("invalid_roster", "The list is not UTF-8 text. Save it as \"CSV UTF-8\".")
	}
	list = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(list)))
	reader := csv.NewReader(bytes.NewReader(list))
	reader.Comma, reader.FieldsPerRecord = separator(list), -1
	var header []string
	var rows []rosterRow
	for {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(rows) > 0:
			return rows, nil
		case errors.Is(err, io.EOF):
			return nil, api.Invalid("invalid_roster", "The list has no students: it needs a header row and then a row each.")
		case err != nil:
			return nil, api.Invalid("invalid_roster", "The list is not valid CSV: %v.", err)
		case strings.TrimSpace(strings.Join(record, "")) == "":
		case header == nil:
			for _, title := range record {
				header = append(header, canonical(title))
			}
			if !slices.Contains(header, "username") {
				return nil, api.Invalid("invalid_roster",
					"The first row must name the columns: username, and optionally name and password.")
			}
		case len(rows) == maxRoster:
			return nil, api.TooLarge("invalid_roster", "A list may have %d students. Split it.", maxRoster)
		default:
			line, _ := reader.FieldPos(0)
			rows = append(rows, rosterRow{userOf(header, record), line})
		}
	}
}

func userOf(header, record []string) api.NewUser {
	cell := func(title string) string {
		if i := slices.Index(header, title); i >= 0 && i < len(record) {
			return strings.TrimSpace(record[i])
		}
		return ""
	}
	return api.NewUser{Username: cell("username"), Name: cell("name"), Password: cell("password")}
}

// Spreadsheets write semicolons wherever the decimal mark is a comma, and tabs when cells are copied.
func separator(list []byte) rune {
	header, _, _ := bytes.Cut(bytes.TrimSpace(list), []byte("\n"))
	if i := bytes.IndexAny(header, ",;\t"); i >= 0 {
		return rune(header[i])
	}
	return ','
}
