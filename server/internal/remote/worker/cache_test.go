package worker

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

func TestCacheIsBoundedAndVerified(t *testing.T) {
	const size = 100 << 10
	root := t.TempDir()
	c, err := openCache(root, 2*(size+fileOverhead))
	if err != nil {
		t.Fatal(err)
	}
	fetched := ""
	borrow := func(l *loan, letter, sent string) error {
		piece := parcel.Piece{Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Repeat(letter, size)))), Size: size}
		blob, err := l.borrow(t.Context(), piece, func(save func(io.Reader) error) error {
			fetched += letter
			return save(strings.NewReader(strings.Repeat(sent, size)))
		})
		if head, _ := blob.Head(1); err == nil && string(head) != letter {
			t.Errorf("asked for %s, got %s", letter, head)
		}
		return err
	}
	job := func(letters string) {
		l := c.lend()
		defer l.end()
		for letter := range strings.SplitSeq(letters, "") {
			if err := borrow(l, letter, letter); err != nil {
				t.Fatal(err)
			}
		}
	}

	for _, letters := range []string{"a", "b", "a", "c", "a", "b", "defd"} {
		job(letters)
	}
	if files, _ := os.ReadDir(c.dir); fetched != "abcbdef" || len(files) != 2 {
		t.Errorf("fetched %s, and kept %d files", fetched, len(files))
	}
	if err := borrow(c.lend(), "g", "h"); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("damaged content: %v", err)
	}
	job("g")

	other, err := openCache(root, 1)
	if err != nil || other.dir == c.dir {
		t.Fatalf("a second worker got %s, %v", other.dir, err)
	}
	other.close()
	c.close()
	if _, err := os.Stat(c.dir); err == nil {
		t.Error("the data outlived the worker")
	}
}
