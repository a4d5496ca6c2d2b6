package manual

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tryout-judge/tryout/server/internal/servertest"
)

func TestRelativeLinksResolve(t *testing.T) {
	t.Parallel()
	for _, p := range readManual(t) {
		for _, link := range p.links {
			address, err := url.Parse(link)
			servertest.Check(t, err)
			if address.IsAbs() {
				continue
			}
			target := p.path
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(p.path), address.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", p.name, link, err)
			} else if address.Fragment != "" && !slices.Contains(readPage(t, target).anchors, address.Fragment) {
				t.Errorf("%s links to %s, and there is no such heading", p.name, link)
			}
		}
	}
}

func TestTheReadmeLinksEveryPage(t *testing.T) {
	t.Parallel()
	pages := readManual(t)
	for _, p := range pages[1:] {
		if link := "docs/" + p.name + ".md"; !slices.Contains(pages[0].links, link) {
			t.Errorf("the README has no link to %s", link)
		}
	}
}
