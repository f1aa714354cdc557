package display

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// Draw shows a scene, and reports false if that took nothing because the screen
// already showed it. The software renderer repaints only what changed.
func (d *Display) Draw(s *scene.Scene) (bool, error) {
	area := image.Rectangle{Max: d.Size()}
	if d.repaints == 0 {
		damage := s.Damage(&d.shown, area)
		if damage.Empty() {
			return false, nil
		}
		if d.software {
			area = damage
		}
	}
	if err := d.paint(s, area); err != nil {
		return false, err
	}
	d.renderer.Present()
	if d.software {
		if err := d.window.UpdateSurfaceRects(d.damage[:]); err != nil {
			d.repaints = 1
			return false, nil //nolint:nilerr // the window was resized, and the event that says so is on its way
		}
	}
	d.textures.endFrame()
	d.shown.Reset(s.Ground)
	d.shown.Sprites, d.repaints = append(d.shown.Sprites, s.Sprites...), max(0, d.repaints-1)
	return true, nil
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

// paint leaves unchecked the calls that only set state, which fail on nothing but a nil renderer or texture.
func (d *Display) paint(s *scene.Scene, area image.Rectangle) (err error) {
	r, size := d.renderer, d.Size()
	_ = r.SetDrawColor(s.Ground.R, s.Ground.G, s.Ground.B, 0xff)
	if d.software {
		d.damage[0] = d.turn.rect(area, size)
		_ = r.SetClipRect(&d.damage[0])
		err = r.FillRect(&d.damage[0])
	} else {
		err = r.Clear()
	}
	for i := 0; i < len(s.Sprites) && err == nil; i++ {
		if sprite := &s.Sprites[i]; sprite.To.Overlaps(area) {
			err = d.paintSprite(sprite, size)
		}
	}
	if err != nil {
		return fmt.Errorf("painting: %w", err)
	}
	return nil
}

func (d *Display) paintSprite(s *scene.Sprite, screen image.Point) error {
	d.to = d.turn.rect(s.To, screen)
	if s.Image == nil {
		_ = d.renderer.SetDrawColor(s.Tint.R, s.Tint.G, s.Tint.B, s.Tint.A)
		return d.renderer.FillRect(&d.to)
	}
	t, err := d.textures.get(d.renderer, s.Image, d.turn)
	if err != nil {
		return err
	}
	d.from = d.turn.rect(s.From, s.Image.Bounds().Size())
	_ = t.SetColorMod(s.Tint.R, s.Tint.G, s.Tint.B)
	_ = t.SetAlphaMod(s.Tint.A)
	return d.renderer.Copy(t, &d.from, &d.to)
}
