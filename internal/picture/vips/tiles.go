package vips

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
)

// ErrHDR is the error for tiles of a picture that must be tone-mapped, which libvips cannot do.
var ErrHDR = errors.New("it is HDR")

// WriteTiles writes a picture, shrunk until its short side is at most side, as a zip file of JPEG tiles in the
// Deep Zoom layout: one folder for each halving of its size. Nothing of it passes through this process's memory.
func WriteTiles(ctx context.Context, path string, side, tile int, out io.Writer) error {
	s, err := open(ctx, path, side)
	if err != nil {
		return err
	}
	defer s.close()
	if s.signal.isHDR() {
		return ErrHDR
	}
	ground, err := s.ground(ctx, path)
	if err != nil {
		return err
	}
	return s.writeShrunk(ctx, side, fmt.Sprintf(".szi[tile_size=%d,overlap=0,suffix=.jpg[Q=90,background=%d]]", tile, ground.Y), out)
}

// ground returns what Decode lays the picture on.
func (s *source) ground(ctx context.Context, path string) (color.Gray, error) {
	const glance = 480
	if mayHaveAlpha := s.bands%2 == 0; !mayHaveAlpha {
		return color.Gray{Y: 0xff}, nil
	}
	small, err := DecodeTransparent(ctx, path, glance)
	if err != nil {
		return color.Gray{}, err
	}
	return color.GrayModel.Convert(groundFor(small)).(color.Gray), nil
}
