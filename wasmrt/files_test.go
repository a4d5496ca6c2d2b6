package wasmrt_test

import (
	"testing"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/wasmtest"
)

const filesPrelude = `
import errno, os, shutil, sys
def why(call, *args):
    try: call(*args)
    except OSError as error: return errno.errorcode[error.errno]
def put(name, text="x"):
    with open(name, "w") as file: file.write(text)
`

func TestFiles(t *testing.T) {
	runner := wasmtest.Runner(t)
	for _, c := range []struct{ name, source, want string }{
		{"errors", `os.mkdir("d"); put("d/f"); os.symlink("loop", "loop")
print(why(open, "no"), why(open, "d"), why(open, "d/f/g"), why(os.mkdir, "d"), why(os.rmdir, "d"), why(open, "d/f", "x"),
      why(open, "loop"), why(open, "n" * 256), why(os.rename, "d", "d/e"), why(os.read, 99, 1), why(os.lseek, 1, 0, 0))`,
			"ENOENT EISDIR ENOTDIR EEXIST ENOTEMPTY EEXIST ELOOP ENAMETOOLONG EINVAL EBADF ESPIPE"},
		{"the read-only part", `print(why(put, "/f"), why(put, "/usr/f"), why(os.rmdir, "/tmp"), why(os.rename, "/usr", "/tmp/usr"), why(os.utime, "/usr"))`,
			"EROFS EROFS EROFS EROFS EROFS"},
		{"seeking, gaps and truncation", `f = open("f", "w+b", 0); f.write(b"abcdef"); f.truncate(2); f.write(b"z"); f.seek(-7, 2); print(f.read())`,
			`b'ab\x00\x00\x00\x00z'`},
		{"appending", `put("f", "a"); f = open("f", "ab", 0); f.seek(0); f.write(b"b"); print(open("f").read())`, "ab"},
		{"links", `put("f", "old"); os.link("f", "g"); os.symlink("/box/g", "/tmp/s"); put("/tmp/s", "new")
print(open("f").read(), os.stat("f").st_nlink, os.readlink("/tmp/s"), os.path.samefile("f", "/tmp/s"), os.path.islink("/tmp/s"))`,
			"new 2 /box/g True True"},
		{"an open file outlives its name", `put("f", "kept"); f = open("f"); os.remove("f"); print(f.read(), os.path.exists("f"))`, "kept False"},
		{"times", `put("f"); os.utime("f", ns=(5, 7)); s = os.stat("f"); put("f"); print(s.st_atime_ns, s.st_mtime_ns, os.stat("f").st_mtime > 1e9)`, "5 7 True"},
		{"removing while listing", `os.mkdir("d")
for i in range(3000): put(f"d/a-rather-long-name-{i}")
print(len([os.remove(entry.path) for entry in os.scandir("d")]), os.listdir("d"))`, "3000 []"},
		{"too many open files", `print(why(lambda: [os.open("main.py", os.O_RDONLY) for _ in range(2000)]))`, "EMFILE"},
		{"removed files give their space back", `for _ in range(5): put("f", "x" * 6_000_000); os.remove("f")
print("done")`, "done"},
		{"devices", `put("/dev/null"); put("/dev/stdout", "out ")
print(open("/dev/null").read(), open("/dev/stdin").read(), len(set(open("/dev/urandom", "rb").read(9999))), sys.stdout.isatty())`, "out  given 256 False"},
	} {
		t.Run(c.name, func(t *testing.T) {
			spec := python(filesPrelude + c.source)
			spec.Stdin = sandbox.Text("given")
			expect(t, runner, spec, c.want+"\n")
		})
	}
}

func TestTheDiskLimitHoldsHoweverItIsFilled(t *testing.T) {
	runner := wasmtest.Runner(t)
	for name, source := range map[string]string{
		"a gap":              `print(why(os.pwrite, os.open("f", os.O_CREAT | os.O_WRONLY), b"x", 1 << 40))`,
		"both folders":       `put("f", "x" * 5_000_000); print(why(put, "/tmp/f", "x" * 5_000_000))`,
		"removed open files": `put("f", "x" * 5_000_000); f = open("f"); os.remove("f"); print(why(put, "g", "x" * 5_000_000))`,
		"empty files":        `print(why(lambda: [os.mkdir(str(i)) for i in range(20_000)]))`,
		"links to collect":   `put("f", "x" * 5_000_000); os.link("f", "a.out"); os.link("f", "b.out"); print("ENOSPC")`,
	} {
		spec := python(filesPrelude + source)
		spec.Collect = []string{"*.out"}
		if result, output := run(t, runner, spec); result.Stop != sandbox.DiskLimit || output != "ENOSPC\n" {
			t.Errorf("%s: got %+v with output %q", name, result, output)
		}
	}
}
