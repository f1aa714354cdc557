// Package vips decodes a curator's picture with libvips, in a child process:
// Go cannot recover from running out of memory, but it can outlive a child.
package vips

import (
	"context"
	"image"
	"image/color"

	"puzzlekiosk/internal/exhibit"
)

// maxAspect limits the whole of a picture to this many times the side asked for.
const maxAspect = 6

// Picture is a decoded picture: upright, in sRGB and opaque.
type Picture struct {
	Whole *image.RGBA
	// Squares are the centre and the two ends of a long picture, in more detail than Whole. Other pictures have none.
	Squares map[exhibit.Crop]*image.RGBA
}

// Sharpest returns the image that has the centre square in the most detail.
func (p Picture) Sharpest() *image.RGBA {
	if square, ok := p.Squares[exhibit.Centre]; ok {
		return square
	}
	return p.Whole
}

// Decode returns the picture in a file, shrunk until its short side is at most side.
// The error reads well after the file's name.
func Decode(ctx context.Context, path string, side int) (Picture, error) {
	return decode(ctx, path, side, availableMemory())
}

// DecodeShared is Decode for one of several [Decoders]. A picture that
// needs more than its share of memory gets a [Refusal] that is temporary.
func DecodeShared(ctx context.Context, path string, side int) (Picture, error) {
	return decode(ctx, path, side, min(sharedMemory, availableMemory()))
}

func decode(ctx context.Context, path string, side int, spare int64) (Picture, error) {
	s, err := openWithin(ctx, path, side, spare)
	if err != nil {
		return Picture{}, err
	}
	defer s.close()
	squares, err := s.squares(ctx, side)
	if err != nil {
		return Picture{}, err
	}
	whole, err := s.shrink(ctx, side)
	if err != nil {
		return Picture{}, err
	}
	// The squares get the tones and the ground of the whole, so that they match it.
	tone := s.signal.toneMapFor(whole)
	whole = tone(whole)
	ground := groundFor(whole)
	p := Picture{Whole: flatten(whole, ground), Squares: map[exhibit.Crop]*image.RGBA{}}
	for crop, square := range squares {
		p.Squares[crop] = flatten(tone(square), ground)
	}
	return p, nil
}

// DecodeTransparent returns the whole of a picture as Decode would, but with no ground behind it.
func DecodeTransparent(ctx context.Context, path string, side int) (*image.RGBA, error) {
	s, err := open(ctx, path, side)
	if err != nil {
		return nil, err
	}
	defer s.close()
	whole, err := s.shrink(ctx, side)
	if err != nil {
		return nil, err
	}
	tone := s.signal.toneMapFor(whole)
	return flatten(tone(whole), color.Transparent), nil
}
