package exhibit

import (
	"image"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// MaxDetails is how many details a picture may have.
const MaxDetails = 8

// Detail is a point of a picture that is worth a closer look.
type Detail struct {
	Spot
	// Captions have only a Title and a Description.
	Captions Captions
	// Message starts the IDs of those, for a detail of a bundled picture.
	Message string
}

// Spot is a point of an upright picture, from its top left corner.
type Spot struct{ X, Y Percent }

// In returns where it is in a rectangle that holds the whole picture.
func (s Spot) In(r image.Rectangle) image.Point {
	return r.Min.Add(image.Pt(int(float64(r.Dx()-1)*s.X.Fraction()), int(float64(r.Dy()-1)*s.Y.Fraction())))
}

// Percent is from 0 to 100, to two decimals.
type Percent float64

// ParsePercent takes a decimal comma, wide digits and a percent sign too.
func ParsePercent(text string) (Percent, error) {
	plain := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(norm.NFKC.String(text)), "%"))
	n, err := strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	if inRange := n >= 0 && n <= 100; err != nil || !inRange {
		return 0, phrase.Errorf("%q is not a percentage from 0 to 100", suggest.Clip(text))
	}
	return Percent(math.Abs(math.Round(n*percent)) / percent), nil
}

// Fraction is from 0 to 1.
func (p Percent) Fraction() float64 { return float64(p) / 100 }

func (p Percent) String() string { return strconv.FormatFloat(float64(p), 'f', -1, 64) }

// ErrEmptyDetail is the error for a detail with nothing to say.
var ErrEmptyDetail = phrase.Errorf("a detail needs a title or a text")
