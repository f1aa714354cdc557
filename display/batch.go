package display

import (
	"image"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// batches orders sprites so that those of one texture come together, wherever
// that makes no difference to the picture. SDL makes one draw call of each such run.
type batches struct {
	textures []*sdl.Texture // of each batch; nil for plain rectangles
	quads    []quad
}

// quad is a sprite, with where its image is.
type quad struct {
	*scene.Sprite
	origin image.Point
	batch  int
}

func (b *batches) reset() {
	clear(b.quads)
	b.quads = b.quads[:0]
	b.textures = b.textures[:0]
}

// add puts a sprite in the first batch of its texture that is not behind anything it covers.
func (b *batches) add(s *scene.Sprite, texture *sdl.Texture, origin image.Point) {
	first := 0
	for _, under := range b.quads {
		if under.batch > first && under.To.Overlaps(s.To) {
			first = under.batch
		}
	}
	batch := len(b.textures)
	if i := slices.Index(b.textures[first:], texture); i >= 0 {
		batch = first + i
	} else {
		b.textures = append(b.textures, texture)
	}
	b.quads = append(b.quads, quad{s, origin, batch})
}

func (b *batches) sort() {
	slices.SortStableFunc(b.quads, func(x, y quad) int { return x.batch - y.batch })
}
