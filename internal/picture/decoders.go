package picture

import (
	"context"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/picture/vips"
)

// decoders shares the machine's cores and memory among the pictures that are being decoded.
type decoders struct {
	count int
	busy  *semaphore.Weighted
}

func newDecoders(count int) decoders {
	return decoders{count, semaphore.NewWeighted(int64(count))}
}

// decode runs beside others if it can. A picture that needs more memory than that leaves has the machine to itself.
func (d decoders) decode(ctx context.Context, path string, side int) (picture vips.Picture, err error) {
	if d.count > 1 {
		err = d.occupy(ctx, 1, func() (err error) {
			picture, err = vips.DecodeShared(ctx, path, side)
			return err
		})
		if !vips.IsTemporary(err) {
			return picture, err
		}
	}
	err = d.alone(ctx, func() (err error) {
		picture, err = vips.Decode(ctx, path, side)
		return err
	})
	return picture, err
}

// alone does some work while nothing else is decoded.
func (d decoders) alone(ctx context.Context, work func() error) error {
	return d.occupy(ctx, d.count, work)
}

func (d decoders) occupy(ctx context.Context, count int, work func() error) error {
	if err := d.busy.Acquire(ctx, int64(count)); err != nil {
		return err
	}
	defer d.busy.Release(int64(count))
	return work()
}
