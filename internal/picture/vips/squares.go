package vips

import (
	"image"
	"math"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/vips/libvips"
)

// squares returns the start, the centre and the end of a picture that is too long to hold with side pixels across it.
// They must be closed, even after an error.
func (s *source) squares(side int) ([]libvips.Image, error) {
	if s.longSide(side, maxAspect*side+1) <= maxAspect*side {
		return nil, nil
	}
	// A wide picture is cut before it is shrunk, as shrinking holds hundreds of its long rows.
	if s.size.X > s.size.Y {
		return s.cutSquares(side)
	}
	// A tall one is shrunk first, into tiles. To cut it, libvips 8.14 would hold all the rows above the square.
	long := s.longSide(side, math.MaxInt32)
	tiled, err := s.derive(s.resize(long), toTiledTIFF, s.sizeAt(long))
	if err != nil {
		return nil, err
	}
	defer tiled.close()
	return tiled.cutSquares(side)
}

func (s *source) cutSquares(side int) (squares []libvips.Image, _ error) {
	first, last := exhibit.EndCrops(s.size)
	if s.isStoredBackwards() {
		first, last = last, first
	}
	for _, stored := range []exhibit.Crop{first, exhibit.Centre, last} {
		r := stored.Part(image.Rectangle{Max: s.size}, stored.Shape(s.size))
		square, err := s.derive(crop(r), toTIFF, r.Size())
		if err != nil {
			return squares, err
		}
		shrunk, err := square.shrink(side)
		square.close()
		if err != nil {
			return squares, err
		}
		squares = append(squares, shrunk)
	}
	return squares, nil
}

// isStoredBackwards reports whether the start of the long side is its end, once the picture is upright.
func (h header) isStoredBackwards() bool {
	reversing := []orientation{2, 3, 7, 8} // the rows
	if h.size.Y > h.size.X {
		reversing = []orientation{3, 4, 6, 7} // the columns
	}
	return slices.Contains(reversing, h.orientation)
}
