package display

import (
	"fmt"
	"image"
	"image/color"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// Cost is what a frame asked of the renderer.
type Cost struct {
	// Calls counts draw calls, and Uploads the images sent to textures.
	Calls, Uploads int
	// Fill is the area of the sprites, in screenfuls.
	Fill float64
	// Textures and TextureBytes are what was held for it.
	Textures, TextureBytes int
	// Waited is the time spent waiting for the screen to take it.
	Waited time.Duration
}

// Cost describes the latest frame that Draw painted.
func (d *Display) Cost() Cost { return d.cost }

// Draw shows a scene, and reports whether it painted: it does not if the screen
// already shows it. The software renderer repaints only what changed.
func (d *Display) Draw(s *scene.Scene) (bool, error) {
	if d.standby {
		d.remember(s)
		return false, nil
	}
	whole := image.Rectangle{Max: d.Size()}
	d.areas = s.Damage(&d.shown, whole, d.areas)
	if len(d.areas) == 0 && d.repaints == 0 {
		return false, nil
	}
	if !d.software || d.repaints > 0 {
		d.areas = append(d.areas[:0], whole)
	}
	if err := d.paint(s, d.areas...); err != nil {
		return false, err
	}
	_ = d.renderer.Flush() // so that Present is only the wait
	ready := time.Now()
	d.renderer.Present()
	if !d.software {
		d.cost.Waited = time.Since(ready)
	} else if err := d.window.UpdateSurfaceRects(d.clips); err != nil {
		d.repaints = 1
		return false, nil //nolint:nilerr // the window was resized, and the event that says so is on its way
	}
	d.remember(s)
	d.repaints = max(0, d.repaints-1)
	return true, nil
}

func (d *Display) remember(s *scene.Scene) {
	d.shown.Reset(s.Ground)
	d.shown.Sprites = append(d.shown.Sprites, s.Sprites...)
}

// Capture paints the last scene again and returns the panel's pixels.
func (d *Display) Capture() (*image.RGBA, error) {
	if err := d.paint(&d.shown, image.Rectangle{Max: d.Size()}); err != nil {
		return nil, err
	}
	shot := image.NewRGBA(image.Rectangle{Max: d.info.Panel})
	if err := d.renderer.ReadPixels(nil, sdl.PIXELFORMAT_ABGR8888, unsafe.Pointer(&shot.Pix[0]), shot.Stride); err != nil {
		return nil, fmt.Errorf("reading the screen: %w", err)
	}
	return shot, nil
}

func (d *Display) paint(s *scene.Scene, areas ...image.Rectangle) error {
	if d.textures == nil {
		d.textures = newTextures(d.renderer, d.rotation, d.info, d.software)
	}
	if err := d.textures.load(s); err != nil {
		return err
	}
	d.clips = d.clips[:0]
	d.cost = Cost{Uploads: d.textures.uploads}
	d.cost.Textures, d.cost.TextureBytes = d.textures.held()
	for _, area := range areas {
		d.batch(s, area)
		if err := d.paintArea(s.Ground, area); err != nil {
			return fmt.Errorf("painting: %w", err)
		}
	}
	return nil
}

// batch gathers the sprites that show in an area.
func (d *Display) batch(s *scene.Scene, area image.Rectangle) {
	d.batches.reset()
	cover := largestCover(s)
	filled := 0
	for i := range s.Sprites {
		sprite := &s.Sprites[i]
		seen := sprite.To.Intersect(area)
		hidden := i < cover && seen.In(s.Sprites[cover].To)
		if seen.Empty() || hidden {
			continue
		}
		texture, origin := d.textures.find(sprite)
		d.batches.add(sprite, texture, origin)
		filled += seen.Dx() * seen.Dy()
	}
	d.batches.sort()
	d.cost.Calls += len(d.batches.textures)
	d.cost.Fill += float64(filled) / float64(d.info.Panel.X*d.info.Panel.Y)
}

func (d *Display) paintArea(ground color.NRGBA, area image.Rectangle) error {
	if err := d.paintGround(ground, area); err != nil {
		return err
	}
	screen := d.Size()
	for _, q := range d.batches.quads {
		if err := d.paintQuad(q, screen); err != nil {
			return err
		}
	}
	return nil
}

// paintGround leaves unchecked the calls that only set state, which fail on nothing
// but a nil renderer or texture. So does paintQuad.
func (d *Display) paintGround(ground color.NRGBA, area image.Rectangle) error {
	r := d.renderer
	_ = r.SetDrawColor(ground.R, ground.G, ground.B, 0xff)
	if !d.software {
		return r.Clear()
	}
	d.clips = append(d.clips, d.rotation.rect(area, d.Size()))
	clip := &d.clips[len(d.clips)-1]
	_ = r.SetClipRect(clip)
	_ = r.SetDrawBlendMode(sdl.BLENDMODE_NONE)
	return r.FillRect(clip)
}

// largestCover returns the index of the largest opaque rectangle, or 0. What it hides need not be drawn.
func largestCover(s *scene.Scene) (index int) {
	largest := 0
	for i := range s.Sprites {
		sprite := &s.Sprites[i]
		area := sprite.To.Dx() * sprite.To.Dy()
		if sprite.Image == nil && sprite.Tint.A == 0xff && area > largest {
			index, largest = i, area
		}
	}
	return index
}

func (d *Display) paintQuad(q quad, screen image.Point) error {
	d.to = d.rotation.rect(q.To, screen)
	t := d.batches.textures[q.batch]
	mode := sdl.BlendMode(sdl.BLENDMODE_BLEND)
	if d.software && q.Tint.A == 0xff && (t == nil || d.textures.isOpaque(q.Sprite)) {
		mode = sdl.BLENDMODE_NONE // many times quicker there; on a graphics card it would split the batch
	}
	if t == nil {
		_ = d.renderer.SetDrawBlendMode(mode)
		_ = d.renderer.SetDrawColor(q.Tint.R, q.Tint.G, q.Tint.B, q.Tint.A)
		return d.renderer.FillRect(&d.to)
	}
	d.from = d.rotation.of(q.Sprite).rect(q.From, q.Image.Bounds().Size())
	d.from.X += int32(q.origin.X)
	d.from.Y += int32(q.origin.Y)
	_ = t.SetBlendMode(mode)
	_ = t.SetColorMod(q.Tint.R, q.Tint.G, q.Tint.B)
	_ = t.SetAlphaMod(q.Tint.A)
	return d.renderer.Copy(t, &d.from, &d.to)
}
