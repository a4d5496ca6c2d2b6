package accounts

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tryout-judge/tryout/server/internal/api"
)

// A list is refused with a reason, or gives the same students on the same lines however it was saved.
func FuzzRoster(f *testing.F) {
	f.Add("Username,Name,password\nada,\"Lovelace, Ada\",secret\n\n,,\nbob\n")
	f.Add("\n name ;username\n\"Иван\nИванов\";ivan")
	f.Add("username\tgroup\nli\t\"1")
	f.Fuzz(func(t *testing.T, list string) {
		rows, err := parseRoster([]byte(list))
		if refusal, ok := errors.AsType[*api.Error](err); err != nil && (!ok || refusal.Code != "invalid_roster") || err == nil && len(rows) == 0 {
			t.Fatalf("got %v, %v", rows, err)
		}
		if !utf8.ValidString(list) || strings.ContainsAny(list, "\r\uFEFF") {
			return
		}
		for _, saved := range []string{"\uFEFF" + strings.ReplaceAll(list, "\n", "\r\n"), strings.ReplaceAll(list, "\n", "\r"), list + "\n\n"} {
			if again, _ := parseRoster([]byte(saved)); !slices.Equal(again, rows) {
				t.Errorf("%q gives %v, and not %v", saved, again, rows)
			}
		}
	})
}
