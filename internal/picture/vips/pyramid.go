package vips

import (
	"fmt"
	"math"
)

// usePyramid carries on with the smallest level of a pyramidal TIFF that has side pixels across it, if there is one.
// libvips's own choice would be too small, and might lack the first level's profile or orientation.
func (s *source) usePyramid(side int) {
	short := min(s.size.X, s.size.Y)
	for halvings := int(math.Log2(float64(short) / float64(side))); halvings > 0; halvings-- {
		smaller := *s
		switch {
		case halvings <= s.subIFDs:
			smaller.level = []string{fmt.Sprint("subifd=", halvings-1)}
		case halvings < s.pages:
			smaller.level = []string{fmt.Sprint("page=", halvings)}
		default:
			continue
		}
		if smaller.readHeader() == nil && smaller.reduces(s.header) && min(smaller.size.X, smaller.size.Y) >= side {
			*s = smaller
			return
		}
	}
}

// reduces reports whether this is the header of a smaller copy of a picture, rather than of some other page.
func (h header) reduces(full header) bool {
	factor := math.Round(float64(full.size.X) / float64(max(1, h.size.X)))
	matches := func(length, fullLength int) bool { return math.Abs(float64(fullLength)/factor-float64(length)) <= 1 }
	return factor >= 2 && matches(h.size.X, full.size.X) && matches(h.size.Y, full.size.Y) &&
		h.bands == full.bands && h.profiled == full.profiled && h.orientation == full.orientation
}
