package art

import (
	"image"
	"math"

	"puzzlekiosk/internal/picture/raster"
)

// Icons are drawn on a square of iconGrid units with a round pen.
const (
	iconGrid = 24
	penWidth = 1.9
)

// stroke is a line through points, given as x, y, x, y and so on.
type stroke struct {
	points []float64
	filled bool
	width  float64
}

func line(points ...float64) stroke { return stroke{points: points, width: penWidth} }

func dot(x, y, radius float64) stroke {
	return stroke{points: []float64{x, y, x, y}, width: 2 * radius}
}

func polygon(points ...float64) stroke { return line(points...).to(points[0], points[1]) }

func rect(x0, y0, x1, y1 float64) stroke { return polygon(x0, y0, x1, y0, x1, y1, x0, y1) }

func circle(x, y, radius float64) stroke { return line().arc(x, y, radius, 0, 360) }

func (s stroke) to(points ...float64) stroke {
	s.points = append(s.points, points...)
	return s
}

// arc continues round a centre. Degrees go clockwise from three o'clock.
func (s stroke) arc(x, y, radius, from, to float64) stroke {
	steps := math.Ceil(math.Abs(to-from) / 10)
	for i := range int(steps) + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/steps) * math.Pi / 180)
		s = s.to(x+radius*cos, y+radius*sin)
	}
	return s
}

func (s stroke) fill() stroke {
	s.filled = true
	return s
}

func (s stroke) wide(width float64) stroke {
	s.width = width
	return s
}

// depth returns how far inside the ink a point is.
func (s stroke) depth(x, y float64) float64 {
	nearest := math.Inf(1) // squared
	inside := false
	for p := s.points; len(p) >= 4; p = p[2:] {
		px, py := x-p[0], y-p[1]       // from the start of this segment to the point
		dx, dy := p[2]-p[0], p[3]-p[1] // and to its end
		t := max(0, min((px*dx+py*dy)/max(dx*dx+dy*dy, 1e-9), 1))
		nearest = min(nearest, (px-t*dx)*(px-t*dx)+(py-t*dy)*(py-t*dy))
		if (p[1] > y) != (p[3] > y) && px < py*dx/dy { // a ray to the right crosses it
			inside = !inside
		}
	}
	if s.filled && inside {
		return s.width/2 + math.Sqrt(nearest)
	}
	return s.width/2 - math.Sqrt(nearest)
}

func (i Icon) draw(mask *image.Alpha) {
	side := mask.Rect.Dx()
	scale := float64(side) / iconGrid
	for _, s := range drawings[i] {
		for y := range side {
			for x := 0; x < side; x++ {
				depth := scale * s.depth((float64(x)+.5)/scale, (float64(y)+.5)/scale)
				pixel := &mask.Pix[y*mask.Stride+x]
				*pixel = max(*pixel, uint8(raster.Cover(depth)*255+.5))
				x += max(0, int(-depth)-1) // no ink is nearer than that
			}
		}
	}
}
