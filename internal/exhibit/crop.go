package exhibit

import "image"

// Crop says which part of a picture becomes the puzzle.
type Crop uint8

// The crops. All but Whole make a square.
const (
	Centre Crop = iota
	Left
	Right
	Top
	Bottom
	Whole
)

func (c Crop) String() string {
	return [...]string{"centre", "left", "right", "top", "bottom", "whole"}[c]
}

// Shape returns the proportions of the puzzle made from a picture of the given size.
func (c Crop) Shape(picture image.Point) image.Point {
	if c == Whole {
		return picture
	}
	side := min(picture.X, picture.Y)
	return image.Pt(side, side)
}

// Part returns the largest part of a picture that has the proportions of shape.
func (c Crop) Part(picture image.Rectangle, shape image.Point) image.Rectangle {
	size := Fit(shape, picture.Size())
	spare := picture.Size().Sub(size)
	at := spare.Div(2)
	switch c {
	case Left:
		at.X = 0
	case Right:
		at.X = spare.X
	case Top:
		at.Y = 0
	case Bottom:
		at.Y = spare.Y
	case Centre, Whole:
	}
	return image.Rectangle{Max: size}.Add(picture.Min.Add(at))
}

// Fit returns the largest size within room that has the proportions of shape.
func Fit(shape, room image.Point) image.Point {
	scale := min(float64(room.X)/float64(shape.X), float64(room.Y)/float64(shape.Y))
	return image.Pt(max(1, int(float64(shape.X)*scale+.5)), max(1, int(float64(shape.Y)*scale+.5)))
}

// EndCrops returns the crops that take the two ends of a picture's long side.
func EndCrops(picture image.Point) (first, last Crop) {
	if picture.Y > picture.X {
		return Top, Bottom
	}
	return Left, Right
}
