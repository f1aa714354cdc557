package art

import "math"

// Icon is one of the project's pictograms.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	Shuffle
	Star
)

func (i Icon) strokes() []stroke {
	switch i {
	case Shuffle:
		return []stroke{
			line(3, 7, 7, 7, 14, 17, 20.5, 17), line(3, 17, 7, 17, 8.6, 14.7), line(12.4, 9.3, 14, 7, 20.5, 7),
			line(18, 4, 21, 7, 18, 10), line(18, 14, 21, 17, 18, 20),
		}
	case Star:
		return []stroke{star(12, 12.8, 10).fill()}
	case NoIcon:
	}
	return nil
}

func star(x, y, radius float64) stroke {
	var points []float64
	for i := range 10 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 5)
		reach := radius * [2]float64{1, .47}[i%2]
		points = append(points, x+reach*sin, y-reach*cos)
	}
	return polygon(points...)
}
