package stepik_test

import (
	"archive/zip"
	"strconv"
	"strings"
	"testing"
)

func TestLimitsOfADownload(t *testing.T) {
	pairs := func(count int) string {
		var parts []string
		for i := range count {
			parts = append(parts, strconv.Itoa(i), "in", strconv.Itoa(i)+".clue", "out")
		}
		return zipOf(t, parts...)
	}
	var claimed strings.Builder
	archive := zip.NewWriter(&claimed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "1", UncompressedSize64: 256<<20 + 1})
	check(t, err)
	check(t, archive.Close())

	for name, c := range map[string]struct{ link, body, says string }{
		"2,000 files":         {zipLink, pairs(1000), "[]"},
		"more files":          {zipLink, pairs(1001), "more than 256 MiB or 2000 files"},
		"too large unpacked":  {zipLink, claimed.String(), "more than 256 MiB or 2000 files"},
		"too large packed":    {zipLink, strings.Repeat("0", 64<<20+1), "larger than 64 MiB"},
		"a listing cut short": {gitLink, "[" + strings.Repeat("{},", 999) + "{}]", "GitHub lists only 1000 files"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t)
			s.block["text"] = c.link
			s.serve(zipPath, c.body)
			s.serve("api.github.com/", c.body)
			contains(t, s.get().Failures, c.says)
		})
	}
}
