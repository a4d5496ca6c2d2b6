package worker

import (
	"context"
	"fmt"
	"io"

	"github.com/tryout-judge/tryout/sandbox"
	"github.com/tryout-judge/tryout/server/internal/remote/link"
	"github.com/tryout-judge/tryout/server/internal/remote/parcel"
)

// A fetchError is a failure to get some content whole.
type fetchError struct {
	digest string
	cause  error
}

func (e *fetchError) Error() string { return fmt.Sprintf("fetching the job's data: %v", e.cause) }

// fetcher gives content from the cache. What that lacks, it has the server put in the object store.
func (a *attempt) fetcher(ctx context.Context, from *loan) parcel.Fetch {
	return func(piece parcel.Piece) (*sandbox.Blob, error) {
		blob, err := from.borrow(ctx, piece, func(save func(io.Reader) error) error {
			// NATS may come back without the object, so each connection asks for it anew.
			for {
				spell := a.conn.Spell()
				if _, err := a.call(ctx, link.Call{Want: piece.Digest}); err != nil {
					return err
				}
				err := a.conn.Try(ctx, link.TransferTime(a.timeout(), piece.Size), func(ctx context.Context) error {
					return a.download(ctx, piece.Digest, save)
				})
				if err == nil || spell.Err() == nil {
					return err
				}
			}
		})
		if err != nil {
			return nil, &fetchError{piece.Digest, err}
		}
		return blob, nil
	}
}

func (a *attempt) download(ctx context.Context, digest string, save func(io.Reader) error) error {
	object, err := a.buckets.Load().data.Get(ctx, digest)
	if err != nil {
		return err
	}
	// An object's Read heeds the context's deadline, but not its cancellation.
	reader, writer := io.Pipe()
	defer reader.Close()
	defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
	go func() {
		defer object.Close()
		_, err := io.Copy(writer, object)
		writer.CloseWithError(err)
	}()
	return save(reader)
}
