package machine_test

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/wasmrt/internal/machine"
	"github.com/tryout-judge/tryout/wasmrt/internal/snapshot"
	g "github.com/tryout-judge/tryout/wasmrt/internal/testguest"
)

// A host stops its program at the check of that number.
type host struct {
	output         []byte
	checks, stopAt int
}

func (h *host) Check() {
	if h.checks++; h.checks == h.stopAt {
		machine.Halt(sandbox.CPULimit)
	}
}
func (h *host) Write(_ int, p []byte)       { h.output = append(h.output, p...) }
func (*host) Wait(bool, time.Duration) bool { return false }
func (*host) Read([]byte) int               { return 0 }
func (*host) CPU() time.Duration            { return 0 }

func build(t *testing.T, module []byte) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if err := machine.Build(t.Context(), dir, module, fstest.MapFS{"usr/note": {Data: []byte("note")}}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func load(t *testing.T, module []byte) *machine.Image {
	t.Helper()
	image, err := machine.Load(t.Context(), build(t, module))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := image.Close(); err != nil {
			t.Error(err)
		}
	})
	return image
}

func run(t *testing.T, image *machine.Image, h *host, limit int64) sandbox.Result {
	t.Helper()
	instance, err := image.Acquire(limit)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := instance.Run(machine.Program{Host: h, FS: image.NewFS(1)})
	if err != nil {
		t.Fatal(err)
	}
	if err := instance.Release(); err != nil {
		t.Fatal(err)
	}
	return outcome.Result
}

const roomy = 64 << 20

// agree runs a module metered, compiled, rearranged and recycled, and also as it is in wazero's interpreter.
func agree(t *testing.T, module []byte) {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(context.Background())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var want bytes.Buffer
	plain, err := runtime.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithStdout(&want))
	if err != nil {
		t.Fatal(err)
	}
	returned, trap := plain.ExportedFunction("tryout_run").Call(t.Context())

	image := load(t, module)
	var first sandbox.Result
	for i := range 2 {
		var h host
		got := run(t, image, &h, roomy)
		switch {
		case trap == nil && (got.Stop != sandbox.Exited || got.ExitCode != int(returned[0]&0xff)):
			t.Fatalf("got %+v, want exit code %d", got, returned[0]&0xff)
		case trap != nil && (got.Stop != sandbox.Crashed || !strings.Contains(trap.Error(), strings.Replace(got.Detail, "aborted", "unreachable", 1))):
			t.Fatalf("got %+v, want %v", got, trap)
		case !bytes.Equal(h.output, want.Bytes()):
			t.Fatalf("the memory differs:\n%.200x\n%.200x", h.output, want.Bytes())
		case i > 0 && got.Work != first.Work:
			t.Fatalf("the work was %d, and then %d", first.Work, got.Work)
		}
		first = got
	}
}

func FuzzGuestsMeanTheSame(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) { agree(t, g.Random(seed)) })
}

func TestCopyAndFillAtEveryLength(t *testing.T) {
	const at, size = g.StackTop, 3 << 20
	// Each word holds a multiple of its address, so that no misplaced copy goes unseen.
	pattern := g.Do(size, g.SetLocal(0), g.While(
		g.Local(0), at, g.Add, g.Local(0), 0x01000193, "\x6c", g.Store, g.Local(0), 4, g.Sub, g.SetLocal(0), g.Local(0)))
	var short g.Code
	for length := range 80 {
		place := at + 1000*length
		short = g.Do(short, place, place+3, length, g.MemoryCopy, place+305, place+300, length, g.MemoryCopy, place+601, 0x1a5, length, g.MemoryFill)
	}
	const long, end = 2<<20 + 77, g.Pages << 16
	for name, operation := range map[string]g.Code{
		"short":                 short,
		"long, downwards":       g.Do(at, at+5, long, g.MemoryCopy),
		"long, upwards":         g.Do(at+5, at, long, g.MemoryCopy),
		"long fill":             g.Do(at+1, 7, long, g.MemoryFill),
		"nothing at the end":    g.Do(end, end, 0, g.MemoryCopy),
		"nothing past the end":  g.Do(end+1, 0, 0, g.MemoryFill),
		"around the addresses":  g.Do(-8, at, 40, g.MemoryCopy),
		"all of the addresses":  g.Do(at+5, at, -1, g.MemoryCopy),
		"a fill that goes past": g.Do(end-3, 0, 4, g.MemoryFill),
	} {
		t.Run(name, func(t *testing.T) { agree(t, g.Module(g.Do(pattern, operation, g.Print(at, size), 0))) })
	}
}

func TestBoundsAreExact(t *testing.T) {
	const end, loadAtOffset100 = g.Pages << 16, "\x28\x00\x64"
	for _, past := range []int{0, 1} {
		agree(t, g.Module(g.Do(end-4+past, g.Load)))
		agree(t, g.Module(g.Do(end-104+past, loadAtOffset100)))
		agree(t, g.Module(g.Do(end-4+past, 7, g.Store, 0)))
	}
}

func TestNothingRunsUnchecked(t *testing.T) {
	// Calls itself twice down to a depth of 60, without a loop.
	branching := func(call g.Code) g.Code {
		return g.Do(g.Global(g.Spare), 60, g.Sub, g.If(g.Do(
			g.Global(g.Spare), 1, g.Add, g.SetGlobal(g.Spare), call, g.Drop, call, g.Drop,
			g.Global(g.Spare), 1, g.Sub, g.SetGlobal(g.Spare)), nil), 0)
	}
	for name, functions := range map[string][]g.Code{
		"a loop":             {g.Do(g.While(1), 0)},
		"recursion":          {branching(g.Call(0))},
		"mutual recursion":   {g.Call(1), g.Call(2), branching(g.Call(1))},
		"indirect recursion": {branching(g.Do(0, g.CallIndirect))},
		"a loop of calls":    {g.Do(g.While(g.Print(0, 0), 1), 0)},
		"a few long copies":  {g.Do(0, 1, 4<<20-1, g.MemoryCopy, 1, 0, 4<<20-1, g.MemoryCopy, 0)},
		"a few long fills":   {g.Do(0, 1, 4<<20, g.MemoryFill, 0, 2, 4<<20, g.MemoryFill, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			if got := run(t, load(t, g.Module(functions...)), &host{stopAt: 3}, roomy); got.Stop != sandbox.CPULimit {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestHowARunEnds(t *testing.T) {
	push := g.Do(g.Global(g.StackPointer), 4096, g.Sub, g.SetGlobal(g.StackPointer), g.Global(g.StackPointer), 1, g.Store)
	growAll := g.While(16, g.MemoryGrow, 1, g.Add)
	for name, c := range map[string]struct {
		body g.Code
		want sandbox.Stop
	}{
		"the C stack":            {g.Do(push, g.Call(0)), sandbox.StackOverflow},
		"wazero's stack":         {g.Do(g.Call(0), 1, g.Add), sandbox.StackOverflow},
		"a wild address":         {g.Do(-4, g.Load), sandbox.Crashed},
		"a wild system call":     {g.Do(g.Print(-4, 2), 0), sandbox.Crashed},
		"failing without memory": {g.Do(growAll, 1), sandbox.MemoryLimit},
		"coping without memory":  {g.Do(growAll, 0), sandbox.Exited},
	} {
		t.Run(name, func(t *testing.T) {
			image := load(t, g.Module(c.body))
			for range 2 {
				if got := run(t, image, new(host), roomy); got.Stop != c.want || got.Memory > roomy {
					t.Errorf("got %+v, want %q", got, c.want)
				}
			}
		})
	}
}

// The guest prints all that it can see, and then changes all of it.
func TestNothingSurvivesARun(t *testing.T) {
	for _, growth := range []int{0, 3, 100} {
		size := (g.Pages + growth) * snapshot.PageSize
		image := load(t, g.Module(g.Do(
			0, g.MemorySize, g.Store, 4, g.Global(g.Spare), g.Store, 8, g.Global(g.StackPointer), g.Store,
			growth, g.MemoryGrow, g.Drop, g.Print(0, size),
			0, 0xee, 1<<17, g.MemoryFill, size-1<<17, 0xee, 1<<17, g.MemoryFill,
			5, g.SetGlobal(g.Spare), 6, g.SetGlobal(g.StackPointer), g.Unreachable)))
		var first host
		run(t, image, &first, roomy)
		if len(first.output) != size || !bytes.HasPrefix(first.output[g.StackTop:], []byte(g.Data)) {
			t.Fatalf("the first run saw %d bytes, without the guest's data", len(first.output))
		}
		for range 3 {
			var later host
			if run(t, image, &later, roomy); !bytes.Equal(later.output, first.output) {
				t.Fatalf("after growing by %d pages, a later run saw something else", growth)
			}
		}
	}
}

func TestEachRunHasItsOwnLimit(t *testing.T) {
	image := load(t, g.Module(g.Do(g.While(16, g.MemoryGrow, 1, g.Add), 1)))
	for _, limit := range []int64{32 << 20, 8 << 20, 1536 << 20, 16 << 20} {
		if got := run(t, image, new(host), limit); got.Memory > limit || got.Memory < limit-1<<20 {
			t.Errorf("a limit of %d allowed %d", limit, got.Memory)
		}
	}
}

func TestLoadNoticesDamage(t *testing.T) {
	dir := build(t, g.Random(1))
	root := os.DirFS(dir)
	names, _ := fs.Glob(root, "*.*")
	code, _ := fs.Glob(root, "code/*/*")
	if names = append(append(names, code...), "memory"); len(names) != 5 {
		t.Fatalf("built %q", names)
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		whole, _ := os.ReadFile(path)
		flipped := bytes.Clone(whole)
		flipped[len(whole)/2] ^= 1
		for how, content := range map[string][]byte{"empty": nil, "cut": whole[:len(whole)-1], "changed": flipped} {
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
			if image, err := machine.Load(t.Context(), dir); err == nil {
				t.Errorf("%s was %s, and loaded", name, how)
				image.Close()
			}
		}
		if err := os.WriteFile(path, whole, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
