package art

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"puzzlekiosk/internal/exhibit"
)

// Scale crops a picture to the proportions of size, and scales it to that size.
//
// It works a row at a time, on one goroutine. The libraries hold a whole picture
// in between, and either that is 32 bytes a pixel or they take every processor from the frame loop.
func Scale(picture image.Image, crop exhibit.Crop, size image.Point) *image.NRGBA {
	part, scaled := crop.Part(picture.Bounds(), size), image.NewNRGBA(image.Rectangle{Max: size})
	if part.Empty() || scaled.Rect.Empty() {
		return scaled
	}
	across, down := newFilter(part.Dx(), size.X), newFilter(part.Dy(), size.Y)
	source := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	recent := make([][]pixel, down.reach) // the source's last rows, scaled across
	for i := range recent {
		recent[i] = make([]pixel, size.X)
	}
	sums, read := make([]pixel, size.X), 0
	for y, tap := range down.taps {
		for ; read < tap.first+len(tap.weights); read++ {
			draw.Draw(source, source.Rect, picture, part.Min.Add(image.Pt(0, read)), draw.Src)
			across.apply(source.Pix, recent[read%len(recent)])
		}
		clear(sums)
		for i, weight := range tap.weights {
			for x, p := range recent[(tap.first+i)%len(recent)] {
				sums[x] = sums[x].plus(p, weight)
			}
		}
		for x, sum := range sums {
			scaled.SetNRGBA(x, y, sum.straight())
		}
	}
	return scaled
}

// pixel has its colour multiplied by its opacity, so that what is transparent tints nothing.
type pixel struct{ r, g, b, a float32 }

func (p pixel) plus(q pixel, weight float32) pixel {
	return pixel{p.r + q.r*weight, p.g + q.g*weight, p.b + q.b*weight, p.a + q.a*weight}
}

func (p pixel) straight() color.NRGBA {
	if p.a < .5 {
		return color.NRGBA{}
	}
	level := func(v float32) uint8 { return uint8(max(0, min(int32(v+.5), 255))) }
	k := 255 / p.a
	return color.NRGBA{level(p.r * k), level(p.g * k), level(p.b * k), level(p.a)}
}

// filter is how much each pixel of a scaled line takes from those of its source.
type filter struct {
	taps  []tap
	reach int // the most that any takes from
}

type tap struct {
	first   int
	weights []float32
}

func newFilter(from, to int) filter {
	step := float64(from) / float64(to)
	width := max(step, 1) // in shrinking, every source pixel must count
	f := filter{taps: make([]tap, to), reach: int(4*width) + 1}
	room := make([]float32, to*f.reach)
	for i := range f.taps {
		centre := (float64(i)+.5)*step - .5
		first, last := max(0, int(math.Ceil(centre-2*width))), min(from-1, int(centre+2*width))
		weights, total := room[i*f.reach:][:min(last-first+1, f.reach)], float32(0)
		for j := range weights {
			weights[j] = catmullRom((float64(first+j) - centre) / width)
			total += weights[j]
		}
		for j := range weights {
			weights[j] /= total
		}
		f.taps[i] = tap{first, weights}
	}
	return f
}

func catmullRom(x float64) float32 {
	if x = math.Abs(x); x < 1 {
		return float32((1.5*x-2.5)*x*x + 1)
	}
	return float32(((2.5-.5*x)*x-4)*x + 2)
}

func (f filter) apply(rgba []uint8, scaled []pixel) {
	for x, tap := range f.taps {
		var sum pixel
		for i, weight := range tap.weights {
			p := rgba[4*(tap.first+i):][:4]
			sum = sum.plus(pixel{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}, weight)
		}
		scaled[x] = sum
	}
}
