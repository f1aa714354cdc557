package exhibit

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// Crop says which part of a picture becomes the puzzle: one that has a name, or any rectangle. The zero Crop is Unset.
type Crop struct {
	name string
	// rect is in hundredths of a percent of the upright picture. It is empty if the crop has a name.
	rect image.Rectangle
}

// The crops that have names. All but Whole make a square.
var (
	// Unset is Centre, unless a game can use the whole picture.
	Unset  = Crop{}
	Centre = Crop{name: "centre"}
	Left   = Crop{name: "left"}
	Right  = Crop{name: "right"}
	Top    = Crop{name: "top"}
	Bottom = Crop{name: "bottom"}
	Whole  = Crop{name: "whole"}
)

// In the units of Crop.rect.
const (
	percent      = 100
	wholeSide    = 100 * percent
	shortestSide = 1 * percent
	// roundingSlack lets 33.4 and 66.7 pass for the whole of a side.
	roundingSlack = percent / 2
)

// ParseCrop reads a crop's name, or "x y width height" in percent of the upright picture.
func ParseCrop(text string) (Crop, error) {
	switch {
	case text == "":
		return Unset, nil
	case strings.ContainsAny(text, "0123456789"):
		return parseRectangle(text)
	case strings.EqualFold(text, "center"):
		return Centre, nil
	}
	return suggest.Choose(text, []Crop{Centre, Left, Right, Top, Bottom, Whole})
}

func parseRectangle(text string) (Crop, error) {
	malformed := phrase.Errorf("%q is not four percentages with spaces between them: x y width height, such as 10 5 60 80", suggest.Clip(text))
	var numbers []int
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, "%", "")) {
		// A comma is a decimal one, unless it ends the number.
		n, err := strconv.ParseFloat(strings.Replace(strings.TrimRight(field, ",;"), ",", ".", 1), 64)
		if inRange := n >= 0 && n <= 100; err != nil || !inRange {
			return Unset, malformed
		}
		numbers = append(numbers, int(math.Round(n*percent)))
	}
	if len(numbers) != 4 {
		return Unset, malformed
	}
	asked := image.Rect(0, 0, numbers[2], numbers[3]).Add(image.Pt(numbers[0], numbers[1]))
	rect := asked.Intersect(image.Rect(0, 0, wholeSide, wholeSide))
	switch {
	case max(asked.Max.X, asked.Max.Y) > wholeSide+roundingSlack:
		return Unset, phrase.Errorf("%q runs off the picture; x plus width, and y plus height, may be at most 100", suggest.Clip(text))
	case min(rect.Dx(), rect.Dy()) < shortestSide:
		return Unset, phrase.Errorf("%q is too small; its width and height are percentages, and each must be at least 1", suggest.Clip(text))
	}
	return Crop{rect: rect}, nil
}

// CropAround returns a square of a picture with a spot in it, whose side is a fraction of the picture's short one.
func CropAround(spot Spot, picture image.Point, fraction float64) Crop {
	side := int(fraction * float64(min(picture.X, picture.Y)))
	whole := image.Rectangle{Max: picture}
	corner := spot.In(whole).Sub(image.Pt(side/2, side/2))
	corner = image.Pt(max(0, min(corner.X, picture.X-side)), max(0, min(corner.Y, picture.Y-side)))
	return Crop{rect: Rescale(image.Rect(0, 0, side, side).Add(corner), picture, image.Pt(wholeSide, wholeSide))}
}

// IsRectangle reports whether it is given by numbers, rather than by a name.
func (c Crop) IsRectangle() bool { return !c.rect.Empty() }

// String is what ParseCrop reads.
func (c Crop) String() string {
	if !c.IsRectangle() {
		return c.name
	}
	r := c.rect
	return fmt.Sprint(float64(r.Min.X)/percent, float64(r.Min.Y)/percent, float64(r.Dx())/percent, float64(r.Dy())/percent)
}

// Shape returns the proportions of the puzzle made from a picture of the given size.
func (c Crop) Shape(picture image.Point) image.Point {
	if c == Whole || c.IsRectangle() {
		return c.bounds(image.Rectangle{Max: picture}).Size()
	}
	side := min(picture.X, picture.Y)
	return image.Pt(side, side)
}

// bounds returns all of a picture that the crop may take from.
func (c Crop) bounds(picture image.Rectangle) image.Rectangle {
	if !c.IsRectangle() {
		return picture
	}
	return Rescale(c.rect, image.Pt(wholeSide, wholeSide), picture.Size()).Add(picture.Min)
}

// Rescale takes a rectangle of a picture to a copy of another size. The result has at least one pixel.
func Rescale(r image.Rectangle, from, to image.Point) image.Rectangle {
	span := func(start, stop, from, to int) (first, end int) {
		pixel := func(at int) int { return int(math.Round(float64(at) * float64(to) / float64(from))) }
		first = min(pixel(start), to-1)
		return first, max(pixel(stop), first+1)
	}
	left, right := span(r.Min.X, r.Max.X, from.X, to.X)
	top, bottom := span(r.Min.Y, r.Max.Y, from.Y, to.Y)
	return image.Rect(left, top, right, bottom)
}

// Part returns the largest part of a picture that has the proportions of shape, and lies where the crop says.
func (c Crop) Part(picture image.Rectangle, shape image.Point) image.Rectangle {
	picture = c.bounds(picture)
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

// MarshalText is String.
func (c Crop) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText is ParseCrop.
func (c *Crop) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCrop(string(text))
	return err
}
