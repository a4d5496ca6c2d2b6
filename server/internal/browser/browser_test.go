package browser_test

import (
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/judge/judgetest"
	"github.com/tryout-judge/tryout/problems/language"
	"github.com/tryout-judge/tryout/problems/language/languagetest"
	"github.com/tryout-judge/tryout/server/internal/browser"
	"github.com/tryout-judge/tryout/server/internal/engines"
	"github.com/tryout-judge/tryout/server/internal/servertest"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

// What a browser makes of the files is tested in frontend/e2e.

func TestMain(m *testing.M) { languagetest.Main(m) }

// javascriptOnly is a judge whose Python, which is slow to pack, has been switched off.
func javascriptOnly(t *testing.T) *judge.Judge {
	t.Helper()
	j := judge.New(languagetest.Builder(t), judgetest.Settings())
	disable(t, j, language.Python)
	return j
}

func disable(t *testing.T, j *judge.Judge, id string) {
	t.Helper()
	all := slices.Clone(j.Builder().Catalog().All())
	all[slices.IndexFunc(all, func(l language.Language) bool { return l.ID == id })].Disabled = true
	servertest.Check(t, j.Builder().Catalog().Replace(all))
}

func TestAServerOffersWhatIsPackedAndSwitchedOn(t *testing.T) {
	j := javascriptOnly(t)
	service := browser.NewService(j, slog.New(slog.DiscardHandler))
	offered := func() int { return len(service.Manifest().Languages) }
	if offered() != 0 {
		t.Fatal("a language is offered though browser runs are off")
	}

	runner, begin := wasmtest.Runner(t), make(chan struct{})
	service.Offer(func(ctx context.Context, guest string) (engines.Pack, error) {
		<-begin
		return runner.Pack(ctx, guest)
	})
	if offered() != 0 {
		t.Fatal("a language is offered before it is packed")
	}
	close(begin)
	_, err := runner.Pack(t.Context(), "node")
	servertest.Check(t, err)
	servertest.Eventually(t, "the pack", func() bool { return offered() == 1 })

	core := service.Manifest().Languages[0].Core
	file, err := service.Open(core.Name)
	servertest.Check(t, err)
	defer file.Close()
	if size, err := io.Copy(io.Discard, file); err != nil || size != core.Size {
		t.Errorf("read %d of %d bytes: %v", size, core.Size, err)
	}
	for _, name := range []string{"", "index.json", "../memory"} {
		if _, err := service.Open(name); err == nil {
			t.Errorf("%q was opened", name)
		}
	}

	disable(t, j, language.JavaScript)
	if _, err := service.Open(core.Name); err == nil || offered() != 0 {
		t.Error("a language that is switched off is still offered")
	}
}

func TestAnExportReplacesOnlyItsOwnFiles(t *testing.T) {
	j, runner, site := javascriptOnly(t), wasmtest.Runner(t), t.TempDir()
	write := func(path string) { servertest.Check(t, os.WriteFile(path, []byte("the author's"), 0o600)) }
	write(filepath.Join(site, "embed.js"))
	if _, err := browser.Export(t.Context(), site, j, runner.Pack); err == nil || !strings.Contains(err.Error(), "name a new folder") {
		t.Fatalf("exporting over the author's files: %v", err)
	}

	dir := filepath.Join(site, "tryout")
	manifest, err := browser.Export(t.Context(), dir, j, runner.Pack)
	servertest.Check(t, err)
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	core := "browser/" + manifest.Languages[0].Core.Name
	if !exists(core) || !exists("embed.js") {
		t.Fatal("the export lacks its guest or its script")
	}

	write(filepath.Join(dir, "assets", "logo.svg"))
	disable(t, j, language.JavaScript)
	_, err = browser.Export(t.Context(), dir, j, runner.Pack)
	servertest.Check(t, err)
	if exists(core) || !exists("assets/logo.svg") {
		t.Errorf("after a second export: old guest %t, author's file %t", exists(core), exists("assets/logo.svg"))
	}
}
