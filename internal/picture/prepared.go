package picture

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
)

// The names of a picture's files are its key and an ending.
const (
	wholeEnding = ".jpg"
	smallEnding = ".small.jpg"
)

func squareEnding(crop exhibit.Crop) string { return "." + crop.String() + ".jpg" }

// prepared is a picture in the cache. Its key is ID-SIDE-SQUARE-WxH.
type prepared struct {
	id     exhibit.FileID
	side   int // the short side of the screen that it was prepared for
	square int // the side of its square crops
	size   image.Point
}

func newPrepared(id exhibit.FileID, side int, picture decoder.Picture) prepared {
	return prepared{id: id, side: side, square: shortSide(picture.Sharpest().Size), size: picture.Whole.Size}
}

func (p prepared) key() string {
	return fmt.Sprintf("%s-%d-%d-%dx%d", p.id, p.side, p.square, p.size.X, p.size.Y)
}

// parseKey is done for every picture at every change, which is too often for fmt.Sscanf.
func parseKey(key string) (p prepared, ok bool) {
	id, rest, _ := strings.Cut(key, "-")
	p.id = exhibit.FileID(id)
	next := func(separator string) int {
		var digits string
		digits, rest, _ = strings.Cut(rest, separator)
		n, _ := strconv.Atoi(digits) // if that fails, the key does not match below
		return n
	}
	p.side = next("-")
	p.square = next("-")
	p.size.X = next("x")
	p.size.Y = next("x")
	return p, p.key() == key && !strings.ContainsAny(id, "./") && p.size.X > 0 && p.size.Y > 0
}

// SmallSize returns that of the small copy of a picture.
func SmallSize(whole image.Point) image.Point {
	short := shortSide(whole)
	return whole.Mul(min(short, decoder.SmallSide)).Div(short)
}

// squares returns the crops that have files of their own, because the whole picture has less detail.
func (p prepared) squares() []exhibit.Crop {
	if p.square <= min(p.size.X, p.size.Y) {
		return nil
	}
	first, last := exhibit.EndCrops(p.size)
	return []exhibit.Crop{first, exhibit.Centre, last}
}

// squareFor returns the index of the one of its squares that a crop takes, or -1.
func (p prepared) squareFor(crop exhibit.Crop) int {
	if crop == exhibit.Whole || crop.IsRectangle() {
		return -1
	}
	if i := slices.Index(p.squares(), crop); i >= 0 {
		return i
	}
	return slices.Index(p.squares(), exhibit.Centre) // the top of a wide picture, say, is its centre
}

// endings are those of all its files, with the whole picture's last.
func (p prepared) endings() []string {
	endings := []string{smallEnding}
	for _, crop := range p.squares() {
		endings = append(endings, squareEnding(crop))
	}
	return append(endings, wholeEnding)
}

// sourceName returns the name of the smallest file that has the detail for a view.
func sourceName(v exhibit.View) string {
	p, ok := parseKey(v.Key)
	if !ok {
		return v.Key
	}
	square := p.squareFor(v.Crop)
	size := v.Size
	if v.Within {
		size = exhibit.Fit(p.size, size)
	}
	switch {
	case square >= 0 && !v.Within:
		return v.Key + squareEnding(p.squares()[square])
	case v.Crop.Part(image.Rectangle{Max: SmallSize(p.size)}, size).Dx() >= size.X:
		return v.Key + smallEnding
	}
	return v.Key + wholeEnding
}
