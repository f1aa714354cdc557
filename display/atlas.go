package display

import "image"

// atlas shares out one texture among many small images, in shelves. Nothing is
// taken out of it: when it is full it starts again.
type atlas struct {
	size    image.Point
	places  map[imageKey]image.Point
	shelves map[int]image.Point // by height: the next free place
	used    int                 // the height of all the shelves
}

func newAtlas(size image.Point) atlas {
	return atlas{size: size, places: map[imageKey]image.Point{}, shelves: map[int]image.Point{}}
}

// suits reports whether an image is small enough to share.
func (a *atlas) suits(size image.Point) bool {
	return size.X <= a.size.X && size.Y <= a.size.Y/3 && size.X*size.Y <= a.size.X*a.size.Y/12
}

// reserve finds room for an image that suits, or reports false.
func (a *atlas) reserve(size image.Point) (image.Point, bool) {
	const step = 16 // so that images of nearly one height share a shelf
	height := (size.Y + step - 1) / step * step
	at, open := a.shelves[height]
	if !open || at.X+size.X > a.size.X {
		if a.used+height > a.size.Y {
			return image.Point{}, false
		}
		at = image.Pt(0, a.used)
		a.used += height
	}
	a.shelves[height] = at.Add(image.Pt(size.X, 0))
	return at, true
}
