package display

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// textures holds a scene's images where the renderer can draw them. Text, icons
// and shapes share one texture, so that they take few draw calls. Any other image
// has its own, for just as long as it is in the scene.
type textures struct {
	renderer *sdl.Renderer
	rotation rotation
	software bool

	atlas  atlas
	shared *sdl.Texture
	own    map[imageKey]*ownTexture

	uploads int // for the latest scene
	buffer  []uint32
}

// imageKey names an image as it is in a texture. One that is drawn both ways up is uploaded twice.
type imageKey struct {
	id         uint64
	upsideDown bool
}

func keyOf(s *scene.Sprite) imageKey { return imageKey{s.Image.ID(), s.UpsideDown} }

type ownTexture struct {
	*sdl.Texture
	bytes  int
	wanted bool
	// isOpaque is set only for the software renderer, which scales such a texture straight onto the screen.
	isOpaque bool
}

// border keeps an image that is stretched from picking up its neighbours in the atlas.
const border = 1

// stripRows is how many rows of an image are uploaded at a time.
const stripRows = 128

func newTextures(r *sdl.Renderer, q rotation, info Info, software bool) *textures {
	size := image.Pt(1024, 1024)
	switch pixels := info.Panel.X * info.Panel.Y; {
	case pixels > size.X*size.Y:
		size.X = min(2048, info.MaxImage)
	case pixels <= size.X*size.Y/2:
		size.Y /= 2
	}
	return &textures{renderer: r, rotation: q, software: software, atlas: newAtlas(size), own: map[imageKey]*ownTexture{}}
}

// load does a scene's uploads before any of its drawing, which each would interrupt.
// If the atlas fills up, it is emptied once. Whatever still does not fit gets its own texture.
func (ts *textures) load(s *scene.Scene) error {
	ts.uploads = 0
	ts.keepOnly(s)
	err := ts.loadMissing(s, true)
	if errors.Is(err, errAtlasFull) {
		ts.atlas = newAtlas(ts.atlas.size)
		return ts.loadMissing(s, false)
	}
	return err
}

var errAtlasFull = errors.New("the atlas is full")

func (ts *textures) loadMissing(s *scene.Scene, stopWhenFull bool) error {
	for i := range s.Sprites {
		sprite := &s.Sprites[i]
		texture, _ := ts.find(sprite)
		if sprite.Image == nil || texture != nil {
			continue
		}
		err := ts.add(sprite)
		if errors.Is(err, errAtlasFull) && !stopWhenFull {
			err = ts.addOwn(sprite)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (ts *textures) keepOnly(s *scene.Scene) {
	for i := range s.Sprites {
		if sprite := &s.Sprites[i]; sprite.Image != nil && ts.own[keyOf(sprite)] != nil {
			ts.own[keyOf(sprite)].wanted = true
		}
	}
	for key, t := range ts.own {
		if !t.wanted {
			_ = t.Destroy()
			delete(ts.own, key)
		}
		t.wanted = false
	}
}

// isOpaque is as in ownTexture.
func (ts *textures) isOpaque(s *scene.Sprite) bool {
	own := ts.own[keyOf(s)]
	return own != nil && own.isOpaque
}

// find returns a sprite's texture, or nil, and where in that its image starts.
func (ts *textures) find(s *scene.Sprite) (*sdl.Texture, image.Point) {
	if s.Image == nil {
		return nil, image.Point{}
	}
	if at, ok := ts.atlas.places[keyOf(s)]; ok {
		return ts.shared, at
	}
	if t := ts.own[keyOf(s)]; t != nil {
		return t.Texture, image.Point{}
	}
	return nil, image.Point{}
}

// add puts a small mask in the atlas, and anything else in its own texture.
func (ts *textures) add(s *scene.Sprite) (err error) {
	size := ts.rotation.size(s.Image.Bounds().Inset(-border).Size())
	_, mask := s.Image.Pixels().(*image.Alpha)
	if !mask || !ts.atlas.suits(size) {
		return ts.addOwn(s)
	}
	at, ok := ts.atlas.reserve(size)
	if !ok {
		return errAtlasFull
	}
	if ts.shared == nil {
		ts.shared, err = ts.create(ts.atlas.size, sdl.PIXELFORMAT_ARGB8888)
		if err != nil {
			return err
		}
	}
	ts.atlas.places[keyOf(s)] = at.Add(image.Pt(border, border))
	return ts.upload(ts.shared, at, s, border)
}

func (ts *textures) addOwn(s *scene.Sprite) error {
	size := ts.rotation.size(s.Image.Bounds().Size())
	pixels, isPicture := s.Image.Pixels().(*image.NRGBA)
	isOpaque := ts.software && isPicture && pixels.Opaque()
	format := uint32(sdl.PIXELFORMAT_ARGB8888)
	if isOpaque {
		format = sdl.PIXELFORMAT_RGB888
	}
	texture, err := ts.create(size, format)
	if err != nil {
		return err
	}
	ts.own[keyOf(s)] = &ownTexture{Texture: texture, bytes: 4 * size.X * size.Y, isOpaque: isOpaque}
	return ts.upload(texture, image.Point{}, s, 0)
}

func (ts *textures) create(size image.Point, format uint32) (*sdl.Texture, error) {
	texture, err := ts.renderer.CreateTexture(format, sdl.TEXTUREACCESS_STATIC, int32(size.X), int32(size.Y))
	if err != nil {
		return nil, fmt.Errorf("making a texture of %v: %w", size, err)
	}
	return texture, nil
}

// upload sends an image, inside a clear border, a strip at a time, so that it is never in memory three times.
func (ts *textures) upload(texture *sdl.Texture, at image.Point, s *scene.Sprite, border int) error {
	ts.uploads++
	size := ts.rotation.size(s.Image.Bounds().Inset(-border).Size())
	ts.buffer = slices.Grow(ts.buffer[:0], size.X*min(size.Y, stripRows))
	for top := 0; top < size.Y; top += stripRows {
		rows := min(stripRows, size.Y-top)
		strip := ts.buffer[:size.X*rows]
		clear(strip)
		for y := max(top, border); y < min(top+rows, size.Y-border); y++ {
			row := strip[(y-top)*size.X:]
			ts.rotation.of(s).row(s.Image.Pixels(), y-border, row[border:size.X-border])
		}
		area := sdl.Rect{X: int32(at.X), Y: int32(at.Y + top), W: int32(size.X), H: int32(rows)}
		if err := texture.UpdateRGBA(&area, strip, size.X); err != nil {
			return fmt.Errorf("filling a texture of %v: %w", size, err)
		}
	}
	return nil
}

func (ts *textures) held() (count, bytes int) {
	if ts.shared != nil {
		count = 1
		bytes = 4 * ts.atlas.size.X * ts.atlas.size.Y
	}
	for _, t := range ts.own {
		count++
		bytes += t.bytes
	}
	return count, bytes
}

func (ts *textures) destroy() {
	ts.keepOnly(&scene.Scene{})
	if ts.shared != nil {
		_ = ts.shared.Destroy()
	}
}
