package parcel

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/formats"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/problems/verdict"
	"github.com/tryout-judge/tryout/sandbox"
)

// elsewhere lists the fields that a parcel leaves out on purpose.
var elsewhere = map[string]bool{
	"Job.Live": true, "Job.Cores": true, "Job.Observer": true,
	"Problem.Statements": true, "Problem.Attachments": true, "Problem.Solutions": true, "Problem.Examples": true,
}

// fill gives every field beneath value a value, and fails on one that no parcel could carry.
func fill(t *rapid.T, value reflect.Value, path string) {
	switch kind := value.Kind(); {
	case !value.CanSet():
		t.Fatalf("%s is unexported, and so would not reach a worker", path)
	case value.Type() == reflect.TypeFor[*sandbox.Blob]():
		size := rapid.SampledFrom([]int{0, 1, smallPiece / 8, smallPiece}).Draw(t, "size")
		value.Set(reflect.ValueOf(sandbox.Text(strings.Repeat(path, size))))
	case kind == reflect.Struct:
		for field, inner := range value.Fields() {
			if name := value.Type().Name() + "." + field.Name; !elsewhere[name] {
				fill(t, inner, name)
			}
		}
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem(), path)
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		}
		for i := range value.Len() {
			fill(t, value.Index(i), fmt.Sprint(path, i))
		}
	case kind == reflect.Map:
		key, item := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
		fill(t, key, path)
		fill(t, item, path)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(key, item)
	case kind == reflect.String:
		value.SetString(path + "\xff")
	case kind == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(rapid.Int64Range(0, 100).Draw(t, path))
	case value.CanUint():
		value.SetUint(7)
	case value.CanFloat():
		value.SetFloat(rapid.SampledFrom([]float64{0, 0.1, math.Inf(1)}).Draw(t, path))
	default:
		t.Fatalf("%s is a %s, which cannot reach a worker: carry it another way", path, kind)
	}
}

func roundTrip(job judge.Job) (judge.Job, error) {
	packed, err := new(Packer).Pack(job)
	if err != nil {
		return job, err
	}
	data, err := Encode(packed.Job)
	if len(data) > 2*smallPiece+200 {
		return job, fmt.Errorf("its message has %d bytes", len(data))
	}
	var received Job
	if err := errors.Join(err, Decode(data, &received)); err != nil {
		return job, err
	}
	return received.Unpack(func(piece Piece) (*sandbox.Blob, error) { return packed.Content(piece.Digest), nil })
}

// load makes Blobs with equal content equal.
func load(job *judge.Job) {
	for _, blob := range blobsIn(reflect.ValueOf(job), nil) {
		data, _ := blob.ReadAll()
		*blob = *sandbox.Bytes(data)
	}
}

func TestEveryFieldTravels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var job judge.Job
		fill(t, reflect.ValueOf(&job).Elem(), "")
		received, err := roundTrip(job)
		load(&job)
		if load(&received); err != nil || !reflect.DeepEqual(received, job) {
			t.Fatalf("the job arrived changed (%v): %+v", err, received)
		}

		var sent, got verdict.Verdict
		fill(t, reflect.ValueOf(&sent).Elem(), "")
		data, err := Encode(sent)
		if err := errors.Join(err, Decode(data, &got)); err != nil || !reflect.DeepEqual(got, sent) {
			t.Fatalf("the verdict arrived changed (%v): %+v", err, got)
		}
	})
}

func TestEveryFormatTravels(t *testing.T) {
	fixtures, _ := filepath.Glob("../../../../problems/formats/testdata/*.txtar")
	if len(fixtures) < 10 {
		t.Fatalf("the formats' fixtures are %v", fixtures)
	}
	for _, path := range fixtures {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files, err := txtar.FS(archive)
		if err != nil {
			t.Fatal(err)
		}
		p, err := formats.Read(files, "pkg")
		if err != nil {
			t.Fatal(path, err)
		}
		job := judge.Job{Problem: p}
		received, err := roundTrip(job)
		p.Statements, p.Attachments, p.Solutions, p.Examples = nil, nil, nil, nil
		load(&job)
		if load(&received); err != nil || !reflect.DeepEqual(received, job) {
			t.Errorf("%s arrived changed (%v)", path, err)
		}
	}
}

func TestAProblemIsReadOnceUnlessItChanges(t *testing.T) {
	reads := map[int]int{}
	counted := func(size int) *sandbox.Blob {
		return sandbox.Lazy(int64(size), func() (io.ReadCloser, error) {
			reads[size]++
			return io.NopCloser(strings.NewReader(strings.Repeat("x", size))), nil
		})
	}
	var packer Packer
	p := &problems.Problem{ID: "p", Tests: []problems.Test{{Input: counted(1), Expected: counted(1 << 20)}}}
	digest := func() string {
		packed, err := packer.Pack(judge.Job{Problem: p})
		if err != nil {
			t.Fatal(err)
		}
		return packed.Problem.Digest
	}
	first, second := digest(), digest()
	p.Engine = verdict.Native
	if changed := digest(); first != second || changed == first || reads[1] != 2 || reads[1<<20] != 1 {
		t.Errorf("digests %s, %s and %s after the reads %v", first, second, changed, reads)
	}

	p = nil
	for range 1000 {
		runtime.GC()
		kept := 0
		for range packer.problems.entries.Range {
			kept++
		}
		if kept == 0 {
			return
		}
	}
	t.Error("the packer keeps a problem that no one else has")
}
