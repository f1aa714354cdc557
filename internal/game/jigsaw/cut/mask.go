package cut

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"puzzlekiosk/input"
)

// bounds returns the pixels that a polygon touches.
func bounds(polygon []input.Point) image.Rectangle {
	least, most := polygon[0], polygon[0]
	for _, p := range polygon {
		least = input.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}
		most = input.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
	}
	return image.Rect(int(math.Floor(least.X)), int(math.Floor(least.Y)), int(math.Ceil(most.X)), int(math.Ceil(most.Y)))
}

// stencil makes a smooth-edged mask of an area of the picture, shrunk by a whole factor.
type stencil struct {
	raster vector.Rasterizer
	origin input.Point
	scale  float64
}

func (s *stencil) start(area image.Rectangle, shrink int) {
	s.raster.Reset(area.Dx()/shrink, area.Dy()/shrink)
	s.raster.DrawOp = draw.Src
	s.origin = input.Point{X: float64(area.Min.X), Y: float64(area.Min.Y)}
	s.scale = 1 / float64(shrink)
}

func (s *stencil) fill(polygon ...input.Point) {
	for i, p := range polygon {
		p = p.Sub(s.origin).Mul(s.scale)
		if i == 0 {
			s.raster.MoveTo(float32(p.X), float32(p.Y))
		} else {
			s.raster.LineTo(float32(p.X), float32(p.Y))
		}
	}
	s.raster.ClosePath()
}

// stroke draws a line as a four-sided shape for each step. Neighbouring ones meet at a mitre.
func (s *stencil) stroke(line []input.Point, width float64) {
	side := func(i int) input.Point {
		way := line[min(i+1, len(line)-1)].Sub(line[max(i-1, 0)])
		return input.Point{X: -way.Y, Y: way.X}.Mul(width / 2 / way.Length())
	}
	before := side(0)
	for i := 1; i < len(line); i++ {
		after := side(i)
		s.fill(line[i-1].Add(before), line[i].Add(after), line[i].Sub(after), line[i-1].Sub(before))
		before = after
	}
}

// dot draws a small square, wound as a stroke is, so that the two add up.
func (s *stencil) dot(at input.Point, width float64) {
	half := input.Point{X: width / 2}
	s.stroke([]input.Point{at.Sub(half), at.Add(half)}, width)
}

func (s *stencil) mask() *image.Alpha {
	mask := image.NewAlpha(s.raster.Bounds())
	s.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// blurred returns a mask averaged over a square round each pixel, twice, which is nearly a Gaussian blur.
func blurred(mask *image.Alpha, radius int) *image.Alpha {
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	across, down := image.NewAlpha(mask.Rect), image.NewAlpha(mask.Rect)
	for range 2 {
		for y := range height {
			blurLine(across.Pix[y*width:], mask.Pix[y*width:], width, 1, radius)
		}
		for x := range width {
			blurLine(down.Pix[x:], across.Pix[x:], height, width, radius)
		}
		mask = down
	}
	return mask
}

// blurLine averages count pixels that are a stride apart. Those past the ends count as empty.
func blurLine(to, from []uint8, count, stride, radius int) {
	const unit = 1 << 16 // a multiplication and a shift are far quicker than a division
	share := unit / (2*radius + 1)
	sum := 0
	for i := -radius; i < count; i++ {
		if i+radius < count {
			sum += int(from[(i+radius)*stride])
		}
		if i > radius {
			sum -= int(from[(i-radius-1)*stride])
		}
		if i >= 0 {
			to[i*stride] = uint8((sum*share + unit/2) / unit)
		}
	}
}
