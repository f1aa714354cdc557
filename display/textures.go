package display

import (
	"fmt"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// Textures that are not in the present frame are kept up to these limits.
const (
	textureBytes = 20 << 20
	textureCount = 400
)

// textures holds each image that was drawn lately, by its ID.
type textures struct {
	byID   map[uint64]*texture
	bytes  int
	frame  uint64
	buffer []uint32
}

type texture struct {
	*sdl.Texture
	bytes int
	used  uint64 // in which frame
}

func (ts *textures) get(r *sdl.Renderer, m *scene.Image, t turn) (*sdl.Texture, error) {
	kept := ts.byID[m.ID()]
	if kept == nil {
		size := t.size(m.Bounds().Size())
		made, err := r.CreateTexture(sdl.PIXELFORMAT_ARGB8888, sdl.TEXTUREACCESS_STATIC, int32(size.X), int32(size.Y))
		if err != nil {
			return nil, fmt.Errorf("making a texture of %v: %w", size, err)
		}
		ts.buffer = t.pixels(m.Pixels(), ts.buffer)
		if err := made.UpdateRGBA(nil, ts.buffer, size.X); err != nil {
			_ = made.Destroy()
			return nil, fmt.Errorf("filling a texture of %v: %w", size, err)
		}
		_ = made.SetBlendMode(sdl.BLENDMODE_BLEND)
		kept = &texture{Texture: made, bytes: 4 * len(ts.buffer)}
		if ts.byID == nil {
			ts.byID = map[uint64]*texture{}
		}
		ts.byID[m.ID()] = kept
		ts.bytes += kept.bytes
	}
	kept.used = ts.frame
	return kept.Texture, nil
}

// endFrame drops the textures unused for longest, until the rest are within the limits.
func (ts *textures) endFrame() {
	for ts.bytes > textureBytes || len(ts.byID) > textureCount {
		oldest, when := uint64(0), ts.frame
		for id, t := range ts.byID {
			if t.used < when {
				oldest, when = id, t.used
			}
		}
		if when == ts.frame {
			break
		}
		ts.drop(oldest)
	}
	ts.frame++
}

func (ts *textures) drop(id uint64) {
	_ = ts.byID[id].Destroy()
	ts.bytes -= ts.byID[id].bytes
	delete(ts.byID, id)
}

func (ts *textures) dropAll() {
	for id := range ts.byID {
		ts.drop(id)
	}
}
