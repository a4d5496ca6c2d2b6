package python

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tryout-judge/tryout/wasmrt/guest/recipe"
)

// A library is C code that a module of the standard library wraps.
// Its stage's folder holds its headers and one object for each of its sources.
type library struct {
	flags, sources, headers []string
}

func (l library) compile(ctx context.Context, job *recipe.Job, dir string) error {
	tools, err := job.Toolchain(ctx)
	if err != nil {
		return err
	}
	command := slices.Concat(tools.CC, l.flags, []string{"-c"})
	for _, source := range l.sources {
		command = append(command, filepath.Join(dir, source))
	}
	for _, header := range l.headers {
		content, err := os.ReadFile(filepath.Join(dir, header))
		if err != nil {
			return err
		}
		if err := recipe.WriteFile(filepath.Join(job.Out, header), content); err != nil {
			return err
		}
	}
	return job.Run(ctx, job.Out, command...)
}

func (l library) stage(name string, source recipe.Source) *recipe.Stage {
	return &recipe.Stage{Name: name, Inputs: []any{source, l}, Build: func(ctx context.Context, job *recipe.Job) error {
		dir := filepath.Join(job.Scratch, "source")
		if err := job.Unpack(ctx, source, dir); err != nil {
			return err
		}
		return l.compile(ctx, job, dir)
	}}
}

func zlib() *recipe.Stage {
	return library{
		flags: []string{"-O2"},
		sources: []string{
			"adler32.c", "compress.c", "crc32.c", "deflate.c", "inffast.c", "inflate.c", "inftrees.c", "trees.c", "zutil.c",
		},
		headers: []string{"zlib.h", "zconf.h"},
	}.stage("zlib", zlibSource())
}

func zlibSource() recipe.Source {
	return recipe.Source{
		Pool:           "z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz",
		SHA256:         "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb",
		Upstream:       "https://zlib.net/fossils/zlib-1.3.1.tar.gz",
		UpstreamSHA256: "9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23",
	}
}

func bzip2() *recipe.Stage {
	return library{
		flags:   []string{"-Os", "-DBZ_NO_STDIO", "-Dbz_internal_error=_Exit"},
		sources: []string{"blocksort.c", "bzlib.c", "compress.c", "crctable.c", "decompress.c", "huffman.c", "randtable.c"},
		headers: []string{"bzlib.h"},
	}.stage("bzip2", bzip2Source())
}

func bzip2Source() recipe.Source {
	return recipe.Source{
		Pool:     "b/bzip2/bzip2_1.0.8.orig.tar.gz",
		SHA256:   "ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269",
		Upstream: "https://sourceware.org/pub/bzip2/bzip2-1.0.8.tar.gz",
	}
}

// sqlite takes the amalgamation from the Go driver's module, since making one from Debian's source needs Tcl.
func sqlite() *recipe.Stage {
	const (
		module = "github.com/mattn/go-sqlite3@v1.14.55"
		sum    = "h1:U2ipyCnQu8LPVzG8ukhA10DbSje3G/Dr9NOV4oGd31g="
	)
	lib := library{
		flags: []string{
			"-Os", "-DSQLITE_THREADSAFE=0", "-DSQLITE_OMIT_LOAD_EXTENSION", "-DSQLITE_TEMP_STORE=3",
			"-DSQLITE_ENABLE_MATH_FUNCTIONS", "-DSQLITE_MAX_MMAP_SIZE=0", "-DSQLITE_DEFAULT_MEMSTATUS=0",
			"-D_WASI_EMULATED_GETPID", "-D_WASI_EMULATED_MMAN",
		},
		sources: []string{"sqlite3-binding.c"},
		headers: []string{"sqlite3-binding.h"},
	}
	return &recipe.Stage{Name: "sqlite", Inputs: []any{sum, lib}, Build: func(ctx context.Context, job *recipe.Job) error {
		dir, err := downloadModule(ctx, job.Scratch, module, sum)
		if err != nil {
			return err
		}
		if err := lib.compile(ctx, job, dir); err != nil {
			return err
		}
		return os.Rename(filepath.Join(job.Out, lib.headers[0]), filepath.Join(job.Out, "sqlite3.h"))
	}}
}

func downloadModule(ctx context.Context, workDir, module, sum string) (dir string, err error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", module)
	cmd.Dir = workDir
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go mod download %s: %w\n%s", module, err, out)
	}
	var got struct{ Dir, Sum string }
	if err := json.Unmarshal(out, &got); err != nil {
		return "", err
	}
	if got.Sum != sum {
		return "", fmt.Errorf("%s has the hash %s, and the recipe pins %s", module, got.Sum, sum)
	}
	return got.Dir, nil
}

// zones is the time zone database, compiled into the stage's folder.
func zones() *recipe.Stage {
	source := zonesSource()
	regions := []string{"africa", "antarctica", "asia", "australasia", "europe", "northamerica", "southamerica", "etcetera", "backward"}
	return &recipe.Stage{Name: "zones", Inputs: []any{source, regions}, Build: func(ctx context.Context, job *recipe.Job) error {
		dir := filepath.Join(job.Scratch, "source")
		if err := job.Unpack(ctx, source, dir); err != nil {
			return err
		}
		// zic comes with the C library, in a folder that is not on an ordinary user's PATH.
		return job.Run(ctx, dir, append([]string{"/usr/sbin/zic", "-b", "slim", "-d", job.Out}, regions...)...)
	}}
}

func zonesSource() recipe.Source {
	return recipe.Source{
		Pool:     "t/tzdata/tzdata_2025b.orig.tar.gz",
		SHA256:   "11810413345fc7805017e27ea9fa4885fd74cd61b2911711ad038f5d28d71474",
		Upstream: "https://data.iana.org/time-zones/releases/tzdata2025b.tar.gz",
	}
}
