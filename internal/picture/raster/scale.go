package raster

import (
	"image"
	"image/draw"
	"math"

	"puzzlekiosk/internal/exhibit"
)

// Scale crops a picture to the proportions of size, and scales it to that size.
//
// It works a row at a time, on one goroutine. x/image/draw would hold a whole
// picture at 32 bytes a pixel, and imaging would take every processor from the frame loop.
func Scale(picture image.Image, crop exhibit.Crop, size image.Point) *image.NRGBA {
	return ScaleRows(RowsOf(picture), crop.Part(picture.Bounds(), size), size)
}

// Rows fills an image that is one pixel high from a picture, starting at a point.
type Rows func(into *image.RGBA, from image.Point)

// RowsOf returns those of a picture that is in memory.
func RowsOf(picture image.Image) Rows {
	return func(into *image.RGBA, from image.Point) { draw.Draw(into, into.Rect, picture, from, draw.Src) }
}

// ScaleRows scales part of a picture, which it reads once, from the top.
func ScaleRows(rows Rows, part image.Rectangle, size image.Point) *image.NRGBA {
	scaled := image.NewNRGBA(image.Rectangle{Max: size})
	if part.Empty() || scaled.Rect.Empty() {
		return scaled
	}
	across, down := newFilter(part.Dx(), size.X), newFilter(part.Dy(), size.Y)
	source := image.NewRGBA(image.Rect(0, 0, part.Dx(), 1))
	line := make([]pixel, part.Dx())
	recent := make([][]pixel, down.maxWeights) // the source's last rows, scaled across
	for i := range recent {
		recent[i] = make([]pixel, size.X)
	}
	sums := make([]pixel, size.X)
	read := 0 // rows of the source
	for y, tap := range down.taps {
		for ; read < tap.first+len(tap.weights); read++ {
			rows(source, part.Min.Add(image.Pt(0, read)))
			unpack(source.Pix, line)
			across.apply(line, recent[read%len(recent)])
		}
		clear(sums)
		for i, weight := range tap.weights {
			for x, p := range recent[(tap.first+i)%len(recent)][:len(sums)] {
				sums[x] = sums[x].plus(p, weight)
			}
		}
		pack(sums, scaled.Pix[y*scaled.Stride:])
	}
	return scaled
}

// pixel has its colour multiplied by its opacity, so that what is transparent tints nothing.
type pixel struct{ r, g, b, a float32 }

func (p pixel) plus(q pixel, weight float32) pixel {
	return pixel{p.r + q.r*weight, p.g + q.g*weight, p.b + q.b*weight, p.a + q.a*weight}
}

func unpack(rgba []uint8, pixels []pixel) {
	for x := range pixels {
		p := rgba[4*x:][:4]
		pixels[x] = pixel{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
	}
}

// pack leaves transparent pixels as they are.
func pack(pixels []pixel, nrgba []uint8) {
	level := func(v float32) uint8 { return uint8(max(0, min(int32(v+.5), 255))) }
	for x, p := range pixels {
		if p.a >= .5 {
			k := 255 / p.a
			*(*[4]uint8)(nrgba[4*x:]) = [4]uint8{level(p.r * k), level(p.g * k), level(p.b * k), level(p.a)}
		}
	}
}

// filter has, for each pixel of a scaled line, the weights of the source pixels that make it.
type filter struct {
	taps       []tap
	maxWeights int // in any tap
}

type tap struct {
	first   int
	weights []float32
}

func newFilter(from, to int) filter {
	step := float64(from) / float64(to)
	width := max(step, 1) // in shrinking, every source pixel must count
	f := filter{taps: make([]tap, to), maxWeights: int(4*width) + 1}
	storage := make([]float32, to*f.maxWeights)
	for i := range f.taps {
		centre := (float64(i)+.5)*step - .5
		first := max(0, int(math.Ceil(centre-2*width)))
		last := min(from-1, int(centre+2*width))
		count := min(last-first+1, f.maxWeights)
		weights := storage[i*f.maxWeights:][:count]
		var total float32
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
	x = math.Abs(x)
	if x < 1 {
		return float32((1.5*x-2.5)*x*x + 1)
	}
	return float32(((2.5-.5*x)*x-4)*x + 2)
}

func (f filter) apply(line, scaled []pixel) {
	for x, tap := range f.taps {
		var sum pixel
		for i, p := range line[tap.first:][:len(tap.weights)] {
			sum = sum.plus(p, tap.weights[i])
		}
		scaled[x] = sum
	}
}
