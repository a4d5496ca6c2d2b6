package parcel

import (
	"errors"
	"reflect"

	"golang.org/x/sync/errgroup"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/sandbox"
)

const fetchesAtOnce = 4

// A Fetch returns the content of a Piece that has only a Digest. It is called from several goroutines.
type Fetch func(Piece) (*sandbox.Blob, error)

// Unpack reverses Pack.
func (j Job) Unpack(fetch Fetch) (judge.Job, error) {
	p, err := unpack[program](j.Program, fetch)
	if err != nil || j.Problem == nil {
		return p.Job, err
	}
	problem, err := unpack[problems.Problem](*j.Problem, fetch)
	p.Job.Problem = &problem
	return p.Job, err
}

func unpack[T any](piece Piece, fetch Fetch) (value T, err error) {
	data := piece.Data
	if piece.Digest != "" {
		blob, err := fetch(piece)
		if err == nil {
			data, err = blob.ReadAll()
		}
		if err != nil {
			return value, err
		}
	}
	var contents box[T]
	if err := Decode(data, &contents); err != nil {
		return value, err
	}
	blobs := blobsIn(reflect.ValueOf(contents.Value), nil)
	if len(blobs) != len(contents.Blobs) {
		return value, errors.New("the job's files do not match its content")
	}
	var fetches errgroup.Group
	fetches.SetLimit(fetchesAtOnce)
	for i, piece := range contents.Blobs {
		if piece.Digest == "" {
			*blobs[i] = *sandbox.Bytes(piece.Data)
			continue
		}
		fetches.Go(func() error {
			fetched, err := fetch(piece)
			if err == nil {
				*blobs[i] = *fetched
			}
			return err
		})
	}
	return contents.Value, fetches.Wait()
}
