package raster

import (
	"encoding/binary"
	"image"
	"math"
)

// ScaleQuickly is ScaleRows for an opaque picture that is near the size already. It is a little softer,
// and takes a quarter of the time, since one multiplication weighs all of a pixel's colours.
func ScaleQuickly(rows Rows, part image.Rectangle, size image.Point) *image.NRGBA {
	scaled := image.NewNRGBA(image.Rectangle{Max: size})
	if part.Empty() || scaled.Rect.Empty() {
		return scaled
	}
	across := newBlends(part.Dx(), size.X)
	source := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	above, below := make([]lanes, size.X), make([]lanes, size.X)
	read := -1 // the source's row that is in below
	for y, down := range newBlends(part.Dy(), size.Y) {
		for read < down.second {
			read++
			above, below = below, above
			rows(source, part.Min.Add(image.Pt(0, read)))
			for x, b := range across {
				below[x] = b.mix(spread(source.Pix[4*b.first:]), spread(source.Pix[4*b.second:]))
			}
		}
		out := scaled.Pix[y*scaled.Stride:]
		for x, first := range above {
			binary.LittleEndian.PutUint32(out[4*x:], down.mix(first, below[x]).gather())
		}
	}
	return scaled
}

// lanes has each of a pixel's four bytes in 16 bits.
type lanes uint64

const lowBytes lanes = 0x00ff_00ff_00ff_00ff

func spread(rgba []byte) lanes {
	pixel := lanes(binary.LittleEndian.Uint32(rgba))
	return (pixel | pixel<<24) & lowBytes
}

func (l lanes) gather() uint32 { return uint32(l | l>>24) }

// blend makes a pixel from two neighbours. weight is the second's, out of 256.
type blend struct {
	first, second int
	weight        lanes
}

func (b blend) mix(first, second lanes) lanes {
	const halves = 0x0080_0080_0080_0080
	return (first*(256-b.weight) + second*b.weight + halves) >> 8 & lowBytes
}

func newBlends(from, to int) []blend {
	blends := make([]blend, to)
	for i := range blends {
		centre := max(0, min((float64(i)+.5)*float64(from)/float64(to)-.5, float64(from-1)))
		second := int(math.Ceil(centre))
		blends[i] = blend{max(0, second-1), second, lanes(256*(1-(float64(second)-centre)) + .5)}
	}
	return blends
}
