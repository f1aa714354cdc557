package vips

import (
	"context"
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// squares returns the centre and the ends of a picture that is too long to hold with side pixels across it.
// Each is cut out before it is shrunk, so the memory needed hardly depends on the length.
func (s *source) squares(ctx context.Context, side int) (map[exhibit.Crop]image.Image, error) {
	squares := map[exhibit.Crop]image.Image{}
	if s.longSide(side, maxAspect*side+1) <= maxAspect*side {
		return squares, nil
	}
	storedFirst, storedLast := exhibit.EndCrops(s.size)
	first, last := s.uprightEnds()
	for stored, shown := range map[exhibit.Crop]exhibit.Crop{storedFirst: first, exhibit.Centre: exhibit.Centre, storedLast: last} {
		square, err := s.square(ctx, stored, side)
		if err != nil {
			return nil, err
		}
		squares[shown] = square
	}
	return squares, nil
}

// square shrinks a crop of the picture as it is stored. It leaves s as it was.
func (s *source) square(ctx context.Context, crop exhibit.Crop, side int) (image.Image, error) {
	r := crop.Part(image.Rectangle{Max: s.size}, crop.Shape(s.size))
	cut := step{"crop", decimals(r.Min.X, r.Min.Y, r.Dx(), r.Dy())}
	file, err := s.runToScratch(ctx, s.bytes(r.Size()), s.command(cut, toTIFF))
	if err != nil {
		return nil, err
	}
	square := *s
	square.use(file)
	defer square.close()
	if err := square.readHeader(ctx); err != nil {
		return nil, err
	}
	return square.shrink(ctx, side)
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
