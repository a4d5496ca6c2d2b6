package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/transform"
)

func FuzzScannedJSONMeansTheSame(f *testing.F) {
	for _, body := range []string{
		`["\u0416\u4e2d\ud83d\ude00", "\u0022\u005c\u000a\u003c", "\\u0041\"\u0041"]`, `"\ud83d\ud83d\ude00\ude00\ud83d"`,
		`\u0031`, `"\u00g1"`, `"\u000\u0041"`, `"\u041`, `"\`, `"\u005cn"`, `"\ufffd\u0000"`,
	} {
		f.Add(body, uint8(0))
		f.Add(body, uint8(4))
	}
	f.Fuzz(func(t *testing.T, body string, exact uint8) {
		body = strings.ToValidUTF8(body, "")
		scanned, err := io.ReadAll(transform.NewReader(iotest.OneByteReader(strings.NewReader(body)), &scanner{exact: int(exact)}))
		if err != nil {
			t.Skip("it has too many values")
		}
		var got, want any
		errGot, errWant := json.Unmarshal(scanned, &got), json.Unmarshal([]byte(body), &want)
		if (errGot == nil) != (errWant == nil) || !reflect.DeepEqual(got, want) || len(scanned) > len(body) {
			t.Errorf("%s became %s", body, scanned)
		}
	})
}

func TestEscapesMayFallAnywhereInALongText(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{`\n`, `\\`, `\u0436`, `\ud83d\ude00`, `\u0001`, "ж", "中", "123456789 "}
	for kinds := range len(pieces) {
		body := []byte(`"`)
		for len(body) < 2<<20 {
			body = append(body, pieces[len(pieces)-1]...)
			body = append(body, pieces[random.IntN(kinds+1)]...)
		}
		body = append(body, '"')
		var got, want string
		err := errors.Join(Decode(bytes.NewReader(body), &got, func(int) error { return nil }), json.Unmarshal(body, &want))
		if err != nil || got != want {
			t.Errorf("with %q: %v, and %d bytes for %d", pieces[:kinds+1], err, len(got), len(want))
		}
	}
}
