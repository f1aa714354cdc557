package vips

import (
	"context"
	"image"
	"image/color"

	"puzzlekiosk/internal/exhibit"
)

// Part is a rectangle of an upright picture, in the pixels of a copy of any size.
type Part struct {
	Rect image.Rectangle
	// Of is the size of that copy.
	Of image.Point
}

// DecodePart returns part of the picture in a file, shrunk until its short side is at most side.
// It has the tones and the ground that Decode gives the whole.
func DecodePart(ctx context.Context, path string, part Part, side int) (*image.RGBA, error) {
	pixels, hdr, err := decodePart(ctx, path, part, side)
	if err != nil {
		return nil, err
	}
	if !hdr && isOpaque(pixels) {
		return flatten(pixels, color.White), nil
	}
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
	return flatten(tone(pixels), groundFor(tone(whole))), nil
}

func decodePart(ctx context.Context, path string, part Part, side int) (pixels image.Image, hdr bool, err error) {
	s, err := openFor(ctx, path, part, side)
	if err != nil {
		return nil, false, err
	}
	defer s.close()
	if err := s.cut(ctx, part, side); err != nil {
		return nil, false, err
	}
	pixels, err = s.shrink(ctx, side)
	return pixels, s.signal.isHDR(), err
}

// openFor opens a file with side pixels across a part. If it has several resolutions
// and there is no room for that one, it settles for the best that there is room for.
func openFor(ctx context.Context, path string, part Part, side int) (*source, error) {
	wanted := side * shortSide(part.Of) / shortSide(part.Rect.Size())
	for {
		s, err := open(ctx, path, wanted)
		wanted /= 2
		if !IsTemporary(err) || wanted <= side {
			return s, err
		}
	}
}

// cut carries on with only a part, which has at least side pixels across it if the picture does.
//
// To cut it at once, libvips 8.14 would hold all the rows above it. So the picture is first
// written in tiles, either shrunk or with only the part's columns, whichever takes less room.
func (s *source) cut(ctx context.Context, part Part, side int) error {
	r := s.stored(part)
	factor := max(1, shortSide(r.Size())/side)
	first, size := step{"crop", decimals(r.Min.X, 0, r.Dx(), s.size.Y)}, image.Pt(r.Dx(), s.size.Y)
	shrinks := area(s.size.Div(factor)) < area(size)
	if shrinks {
		first, size = step{"shrink", decimals(factor, factor)}, s.size.Div(factor)
	}
	if err := s.advance(ctx, first, toTiledTIFF, size); err != nil {
		return err
	}
	if shrinks {
		r = s.stored(part)
	} else {
		r = r.Sub(image.Pt(r.Min.X, 0))
	}
	return s.advance(ctx, step{"crop", decimals(r.Min.X, r.Min.Y, r.Dx(), r.Dy())}, toTIFF, r.Size())
}

// advance is derive, but carries on with the result.
func (s *source) advance(ctx context.Context, each step, output string, size image.Point) error {
	derived, err := s.derive(ctx, each, output, size)
	if err != nil {
		return err
	}
	s.close()
	*s = *derived
	return nil
}

// stored returns where a part is in the file, which may hold the picture turned or mirrored.
func (h header) stored(part Part) image.Rectangle {
	r, of := part.Rect, part.Of
	if h.orientation >= 5 { // rows and columns are swapped
		r, of = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X), image.Pt(of.Y, of.X)
	}
	switch h.orientation {
	case 2, 3, 7, 8:
		r.Min.X, r.Max.X = of.X-r.Max.X, of.X-r.Min.X
	}
	switch h.orientation {
	case 3, 4, 6, 7:
		r.Min.Y, r.Max.Y = of.Y-r.Max.Y, of.Y-r.Min.Y
	}
	return exhibit.Rescale(r, of, h.size)
}

func shortSide(size image.Point) int { return min(size.X, size.Y) }
