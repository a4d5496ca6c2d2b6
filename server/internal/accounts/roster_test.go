package accounts

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/server/internal/api"
)

func TestRosterAsSpreadsheetsSaveIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("username\tname\r\nada\tАда, Л.\r\nalan\t\r\n")
	for _, list := range []string{
		"username,name\nada,\"Ада, Л.\"\nalan\n",
		"\uFEFF\r\nGroup;Name; USERNAME \r\n1;Ада, Л.;ada\r\n;;\r\n\r\n1;;alan",
		"username,name\rada,\"Ада, Л.\"\ralan,\r",
		utf16,
	} {
		rows, err := parseRoster([]byte(list))
		if err != nil || len(rows) != 2 ||
			rows[0].NewUser != (api.NewUser{Username: "ada", Name: "Ада, Л."}) || rows[1].NewUser != (api.NewUser{Username: "alan"}) {
			t.Errorf("%q gave %v, %v", list, rows, err)
		}
	}
}

func TestBadRosterNamesTheCause(t *testing.T) {
	for list, cause := range map[string]string{
		"":                                  "no students",
		"ada,Ada\nalan,Alan\n":              "first row",
		"username,name\nada,\xc0\xe4\xe0\n": "UTF-8",
		"username,name\nada,\"Ada\n":        "line 2",
		"username\n" + strings.Repeat("a\n", maxRoster+1): "5000",
	} {
		if _, err := parseRoster([]byte(list)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q gave %v, want %q", list, err, cause)
		}
	}
}

func TestRosterRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(rapid.StringMatching(`[a-zя",;]([a-zя",; ]*[a-z])?`), 1, 20).Draw(t, "names")
		var list bytes.Buffer
		w := csv.NewWriter(&list)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		records := [][]string{{"name", "username"}}
		for _, name := range names {
			records = append(records, []string{name, "u"})
		}
		_ = w.WriteAll(records)
		rows, err := parseRoster(list.Bytes())
		if err != nil || !slices.EqualFunc(rows, names, func(row rosterRow, name string) bool { return row.Name == name }) {
			t.Fatalf("%q gave %v, %v", &list, rows, err)
		}
	})
}
