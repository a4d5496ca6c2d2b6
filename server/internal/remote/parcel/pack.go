package parcel

import (
	"crypto/sha256"
	"encoding/hex"
	"reflect"

	"github.com/tryout-judge/tryout/problems"
	"github.com/tryout-judge/tryout/problems/judge"
	"github.com/tryout-judge/tryout/sandbox"
)

const (
	// Content up to smallPiece costs less to carry along than to fetch, until a parcel has maxInline of it.
	smallPiece = 16 << 10
	maxInline  = 4 << 20
)

// A Piece is some content: the Data itself, or else its Digest.
type Piece struct {
	Data   []byte `cbor:",omitempty"`
	Digest string `cbor:",omitempty"`
	Size   int64  `cbor:",omitempty"`
}

// A Job is a judge.Job but for its Live, Cores and Observer. It is never much more than twice smallPiece.
type Job struct {
	Program Piece
	Problem *Piece
}

// A Parcel is a Job with the content that it names.
type Parcel struct {
	Job
	program, problem stock
}

// A stock holds content by its digest.
type stock map[string]*sandbox.Blob

// Content returns what has that digest, or nil if the job has no such content.
func (p Parcel) Content(digest string) *sandbox.Blob {
	if blob := p.problem[digest]; blob != nil {
		return blob
	}
	return p.program[digest]
}

// A box is a value with the content of each of its Blobs.
type box[T any] struct {
	Value T
	Blobs []Piece
}

// A program hides the fields of a job that travel another way.
type program struct {
	judge.Job
	Problem, Live, Cores, Observer struct{}
}

// A Packer reads and hashes a problem once, however many jobs it has. Its zero value is ready to use.
type Packer struct {
	digests  memo[sandbox.Blob, string]
	problems memo[problems.Problem, packedProblem]
}

type packedProblem struct {
	from  problems.Problem
	piece Piece
	stock stock
}

// Pack reads the job's small content and hashes the rest.
func (p *Packer) Pack(job judge.Job) (Parcel, error) {
	parcel := Parcel{program: stock{}}
	if problem := job.Problem; problem != nil {
		// Comparing slices that are the same takes no time, and catches a problem that was changed between two jobs.
		fresh := func(packed packedProblem) bool { return reflect.DeepEqual(&packed.from, problem) }
		packed, err := p.problems.get(problem, fresh, func() (packedProblem, error) { return p.packProblem(*problem) })
		if err != nil {
			return Parcel{}, err
		}
		parcel.Problem, parcel.problem = &packed.piece, packed.stock
	}
	job.Problem, job.Live, job.Cores, job.Observer = nil, nil, nil, judge.Observer{}
	var err error
	parcel.Program, err = pack(p, program{Job: job}, parcel.program, smallPiece)
	return parcel, err
}

func (p *Packer) packProblem(problem problems.Problem) (packed packedProblem, err error) {
	packed = packedProblem{from: problem, stock: stock{}}
	// No judge reads these, and a worker should not hold the authors' solutions.
	problem.Statements, problem.Attachments, problem.Solutions, problem.Examples = nil, nil, nil, nil
	inline := int64(smallPiece)
	if problem.ID != "" { // a stored problem will come again
		inline = 0
	}
	packed.piece, err = pack(p, problem, packed.stock, inline)
	return packed, err
}

// pack returns a Piece that holds value itself if that takes at most inline bytes.
func pack[T any](p *Packer, value T, to stock, inline int64) (Piece, error) {
	contents, room := box[T]{Value: value}, int64(maxInline)
	for _, blob := range blobsIn(reflect.ValueOf(value), nil) {
		piece, err := p.piece(blob, to, min(smallPiece, room))
		if err != nil {
			return Piece{}, err
		}
		contents.Blobs, room = append(contents.Blobs, piece), room-int64(len(piece.Data))
	}
	data, err := Encode(contents)
	if err != nil {
		return Piece{}, err
	}
	return p.piece(sandbox.Bytes(data), to, inline)
}

func (p *Packer) piece(blob *sandbox.Blob, to stock, inline int64) (Piece, error) {
	if blob.Size() <= inline {
		data, err := blob.ReadAll()
		return Piece{Data: data}, err
	}
	digest, err := p.digests.get(blob, func(string) bool { return true }, func() (string, error) {
		hash := sha256.New()
		_, err := blob.WriteTo(hash)
		return hex.EncodeToString(hash.Sum(nil)), err
	})
	to[digest] = blob
	return Piece{Digest: digest, Size: blob.Size()}, err
}
