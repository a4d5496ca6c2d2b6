package parcel

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/sandbox"
)

// Any bytes that unpack as a job give one whose content can all be read, and that travels on unchanged.
func FuzzUnpack(f *testing.F) {
	packed, err := new(Packer).Pack(judge.Job{
		Language: "python", Files: []sandbox.File{{Name: "main.py", Content: sandbox.Text("print(1)\xff")}},
		Problem: &problems.Problem{Tests: []problems.Test{{Name: "1", Input: sandbox.Text("1"), Expected: sandbox.Text(""), Points: new(0.0)}}},
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(packed.Program.Data, packed.Problem.Data)
	f.Fuzz(func(t *testing.T, program, problem []byte) {
		job, err := Job{Piece{Data: program}, &Piece{Data: problem}}.Unpack(func(Piece) (*sandbox.Blob, error) { return nil, errors.New("gone") })
		if err != nil {
			return
		}
		again, err := roundTrip(job)
		if err != nil {
			t.Fatal(err)
		}
		if want, got := contentOf(t, job), contentOf(t, again); !bytes.Equal(got, want) {
			t.Fatalf("%q became %q", want, got)
		}
	})
}

// contentOf compares by encoding, where NaN equals itself.
func contentOf(t *testing.T, job judge.Job) []byte {
	problem := *job.Problem
	problem.Statements, problem.Attachments, problem.Solutions, problem.Examples = nil, nil, nil, nil
	job.Problem = nil
	parts := []any{program{Job: job}, problem}
	for _, blob := range blobsIn(reflect.ValueOf(problem), blobsIn(reflect.ValueOf(job), nil)) {
		data, err := blob.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, string(data))
	}
	data, err := Encode(parts)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
