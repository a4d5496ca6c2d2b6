package formats_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tryout-judge/tryout/problems/formats"
)

func TestLinksWithinThePackage(t *testing.T) {
	linked := files{
		"tests/a/1.in": "1\n", "tests/a/1.out": "2\n",
		"tests/b/1.in": link + "../a/1.in", "tests/b/1.out": link + "../c/../a/1.out", "tests/c": link + "a",
	}
	copied := files{}
	for _, group := range []string{"a", "b", "c"} {
		copied["tests/"+group+"/1.in"], copied["tests/"+group+"/1.out"] = "1\n", "2\n"
	}
	want := essence(*mustRead(t, copied))
	same(t, want, mustOpen(t, linked.onDisk(t)))
	same(t, want, mustOpen(t, linked.inZip(t)))

	p, closer, err := formats.Open(linked.onDisk(t))
	if err != nil {
		t.Fatal(err)
	}
	defer closer.Close()
	if p.Tests[0].Input != p.Tests[1].Input {
		t.Error("a link and its target are read apart")
	}
}

func TestLinksThatLeadAstray(t *testing.T) {
	outside := files{"secret.txt": "secret"}.onDisk(t)
	pair := files{"tests/1.in": "", "tests/1.out": ""}
	for _, c := range []struct {
		change files
		want   string
	}{
		{files{"tests/1.in": link + filepath.Join(outside, "secret.txt")}, "which leaves the package"},
		{files{"tests/1.out": link + "../../x"}, "tests/1.out is a link to ../../x, which leaves the package"},
		{files{"files": link + outside}, "which leaves the package"},
		{files{"tests/more": link + "../.."}, "tests/more is a link to ../.., which leaves the package"},
		{files{"tests/1.in": link + "2.in"}, "tests/1.in is a link to 2.in, which is missing"},
		{files{"tests/1.in": link + "1.in"}, "loops"},
		{files{"tests/a": link + ".", "tests/b": link + ".", "tests/c": link + "."}, "loops"},
	} {
		for _, path := range []string{pair.with(c.change).onDisk(t), pair.with(c.change).inZip(t)} {
			if _, _, err := formats.Open(path); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%v in %s: got %v, want %s", c.change, filepath.Base(path), err, c.want)
			}
		}
	}
}

func TestUnpackRefusesAndLeavesNothing(t *testing.T) {
	limits := formats.Limits{Bytes: 1 << 20, Files: 3}
	half := strings.Repeat("0", 600<<10)
	for want, f := range map[string]files{
		`the entry "../1.in" leaves the package`:   {"../1.in": ""},
		`the entry "/1.in" leaves the package`:     {"/1.in": ""},
		`the entry "C:/1.in" leaves the package`:   {`C:\1.in`: ""},
		"b unpacks past the limit of 1 MiB":        {"a": half, "b": half},
		"c unpacks past the limit of 1 MiB":        {"a": half, "c": link + "a"},
		"d takes the archive past the limit of 3 ": {"a": "", "b": "", "c": "", "d": ""},
		"a is in the archive twice":                {"a": "", "a/b": ""},
	} {
		parent := t.TempDir()
		if err := formats.Unpack(f.inZip(t), filepath.Join(parent, "out"), limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if left, _ := os.ReadDir(parent); len(left) > 0 {
			t.Errorf("%s: left %v", want, left)
		}
	}
}

func TestDamagedZip(t *testing.T) {
	whole := files{"1.in": strings.Repeat("12345\n", 1000), "1.out": ""}.zipped()
	for want, data := range map[string]string{
		"x.zip is neither a folder nor a whole ZIP archive": whole[:len(whole)/2],
		"x.zip/1.in: ": whole[:40] + "\xff\xff\xff\xff" + whole[44:],
	} {
		_, _, err := formats.Open(filepath.Join(files{"x.zip": data}.onDisk(t), "x.zip"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLargeTestsStayOnDisk(t *testing.T) {
	line := strings.Repeat("1 ", 16<<20)
	for name, f := range map[string]files{
		"clean":  {"1.in": line + "\n", "1.out": ""},
		"CRLF":   {"1.in": line + "\r\n", "1.out": ""},
		"blocks": {"input.txt": "# TEST_1:\n" + line, "output.txt": "# TEST_1:\n"},
	} {
		dir := f.onDisk(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p, closer, err := formats.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		if used, size := after.TotalAlloc-before.TotalAlloc, p.Tests[0].Input.Size(); used > 4<<20 || size != int64(len(line)+1) {
			t.Errorf("%s: allocated %d bytes for an input of %d", name, used, size)
		}
		_ = closer.Close()
	}
}

func TestFind(t *testing.T) {
	pair := files{"1.in": "", "1.out": ""}
	course := files{
		"test_all.py":               "class A(TestCase):\n def test(s): pass",
		"week10/sum/problem.toml":   "",
		"week10/sum/tests/a/1.in":   "",
		"week2/max/1.in":            "",
		"week2/min/1.in":            "",
		"week2/build/a.out":         "",
		"week2/linked":              link + pair.onDisk(t),
		"week2/loop":                link + "..",
		".git/x/1.in":               "",
		"zips/broken.zip":           "",
		"zips/groups.zip":           files{"easy/1.in": "", "hard/1.in": ""}.zipped(),
		"zips/hydro.zip":            files{"1/problem.yaml": "", "1/testdata/1.in": "", "2/problem.yaml": "", "2/testdata/1.in": ""}.zipped(),
		"zips/slides.zip":           files{"slides.pdf": ""}.zipped(),
		"stepik/1/tests/1.clue":     "",
		"suites/1/a_test.py":        "\xff",
		"suites/2/a_test.py":        "class A(TestCase):\n def test(s): pass",
		"stepik/2/input_1.txt":      "",
		"kattis/a/data/secret/1.in": "",
	}.onDisk(t)
	found, err := formats.Find(course)
	for i := range found {
		found[i] = filepath.ToSlash(strings.TrimPrefix(found[i], course))
	}
	want := strings.Fields(`/kattis/a /stepik/1 /stepik/2 /suites/1 /suites/2 /week2/linked /week2/max /week2/min /week10/sum
		/zips/broken.zip /zips/groups.zip /zips/hydro.zip/1 /zips/hydro.zip/2`)
	if err != nil || !slices.Equal(found, want) {
		t.Errorf("got %v, %v\nwant %v", found, err, want)
	}

	archive := files{"a/1.in": "", "a/1.out": "", "a/problem.toml": "title = 'A'", "b/problem.toml": ""}.inZip(t)
	if got := mustOpen(t, filepath.Join(archive, "a")); !strings.Contains(got, "Title: A") {
		t.Errorf("a folder of a ZIP reads as %s", got)
	}
}

func TestTestsBeside(t *testing.T) {
	for want, f := range map[string]files{
		"a/b":        {"a/b/tests/1.clue": "", "a/b/task/1.clue": ""},
		"a/b/task":   {"a/b/task/1.clue": "", "a/b/1.clue": ""},
		"a/b/.":      {"a/b/input_1.txt": "", "a/input.txt": "", "a/output.txt": ""},
		"a":          {"a/input.txt": "", "a/output.txt": ""},
		"a/b/../b/.": {"a/b/task_test.py": "class A(TestCase):\n def test(s): pass"},
	} {
		root := f.onDisk(t)
		if got, err := formats.TestsBeside(filepath.Join(root, "a/b/task.py")); err != nil || got != filepath.Join(root, want) {
			t.Errorf("got %s, %v, want %s", got, err, want)
		}
	}

	root := files{"problem.toml": "", "solutions/accepted/a.py": ""}.onDisk(t)
	if got, err := formats.TestsBeside(filepath.Join(root, "solutions/accepted/a.py")); err != nil || got != root {
		t.Errorf("a labelled solution: got %s, %v", got, err)
	}

	// A neighbour's tests are not this solution's.
	root = files{"sum/1.in": "", "sum/1.out": "", "max/task.py": ""}.onDisk(t)
	_, err := formats.TestsBeside(filepath.Join(root, "max/task.py"))
	if !errors.Is(err, formats.ErrNoProblem) || !strings.Contains(err.Error(), filepath.Join(root, "max/tests")) {
		t.Errorf("got %v", err)
	}
}

func TestZipIsReadUpTo8GiB(t *testing.T) {
	for size, want := range map[uint64]string{8<<30 - 4: "<nil>", 8<<30 - 3: "unpacks past the limit of 8192 MiB"} {
		path := filepath.Join(t.TempDir(), "large.zip")
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		_, err := archive.CreateRaw(&zip.FileHeader{Name: "video.mp4", UncompressedSize64: size})
		err = errors.Join(err, archive.AddFS(files{"1.in": "1\n", "1.out": "1\n"}.fs()), archive.Close())
		if err := errors.Join(err, os.WriteFile(path, packed.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		_, closer, err := formats.Open(path)
		if err == nil {
			err = closer.Close()
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("with %d bytes: got %v, want %s", size, err, want)
		}
	}
}
