package vips

import (
	"context"
	"image"
	"math"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// squares returns the centre and the ends of a picture that is too long to hold with side pixels across it.
func (s *source) squares(ctx context.Context, side int) (map[exhibit.Crop]image.Image, error) {
	if s.longSide(side, maxAspect*side+1) <= maxAspect*side {
		return nil, nil
	}
	// A wide picture is cut before it is shrunk, as shrinking holds hundreds of its long rows.
	if s.size.X > s.size.Y {
		return s.cutSquares(ctx, side)
	}
	// A tall one is shrunk first, into tiles. To cut it, libvips 8.14 would hold all the rows above the square.
	long := s.longSide(side, math.MaxInt32)
	tiled, err := s.derive(ctx, s.resize(long), toTiledTIFF, s.sizeAt(long))
	if err != nil {
		return nil, err
	}
	defer tiled.close()
	return tiled.cutSquares(ctx, side)
}

func (s *source) cutSquares(ctx context.Context, side int) (map[exhibit.Crop]image.Image, error) {
	squares := map[exhibit.Crop]image.Image{}
	storedFirst, storedLast := exhibit.EndCrops(s.size)
	first, last := s.uprightEnds()
	for stored, shown := range map[exhibit.Crop]exhibit.Crop{storedFirst: first, exhibit.Centre: exhibit.Centre, storedLast: last} {
		r := stored.Part(image.Rectangle{Max: s.size}, stored.Shape(s.size))
		square, err := s.derive(ctx, step{"crop", decimals(r.Min.X, r.Min.Y, r.Dx(), r.Dy())}, toTIFF, r.Size())
		if err != nil {
			return nil, err
		}
		squares[shown], err = square.shrink(ctx, side)
		square.close()
		if err != nil {
			return nil, err
		}
	}
	return squares, nil
}

// derive returns the result of a step, which has about the given size, and leaves s as it was.
func (s *source) derive(ctx context.Context, each step, output string, size image.Point) (*source, error) {
	file, err := s.runToScratch(ctx, s.bytes(size), s.command(each, output))
	if err != nil {
		return nil, err
	}
	derived := *s
	derived.use(file)
	if err := derived.readHeader(ctx); err != nil {
		derived.close()
		return nil, err
	}
	return &derived, nil
}

// uprightEnds says where the start and the end of the stored long side are, once the picture is upright.
func (h header) uprightEnds() (first, last exhibit.Crop) {
	size := h.size
	if h.orientation >= 5 { // a quarter turn
		size = image.Pt(h.size.Y, h.size.X)
	}
	first, last = exhibit.EndCrops(size)
	reversing := []orientation{2, 3, 7, 8} // the rows
	if h.size.Y > h.size.X {
		reversing = []orientation{3, 4, 6, 7} // the columns
	}
	if slices.Contains(reversing, h.orientation) {
		return last, first
	}
	return first, last
}
