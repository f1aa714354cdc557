//go:build js

package main

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"syscall/js"

	"puzzlekiosk/display/scene"
)

// painter gives web/painter.js what has changed in a scene, in one call a frame.
type painter struct {
	canvas js.Value // a Painter
	size   image.Point
	shown  scene.Scene
	areas  []image.Rectangle
	// uploaded has the images that the canvas holds, and whether each is in the present scene.
	uploaded map[uint64]bool
	numbers  []byte
}

func newPainter(canvas js.Value) *painter {
	return &painter{canvas: worker.Get("Painter").New(canvas), uploaded: map[uint64]bool{}}
}

// paint reports whether it did: it does not if the canvas already shows the scene.
func (p *painter) paint(s *scene.Scene, size image.Point) bool {
	whole := image.Rectangle{Max: size}
	p.areas = s.Damage(&p.shown, whole, p.areas)
	if size != p.size {
		p.size = size
		p.areas = append(p.areas[:0], whole)
	}
	if len(p.areas) == 0 {
		return false
	}
	p.upload(s)
	p.numbers = p.numbers[:0]
	for _, area := range p.areas {
		p.addRectangle(area)
	}
	for _, sprite := range s.Sprites {
		if slices.ContainsFunc(p.areas, sprite.To.Overlaps) {
			p.addSprite(sprite)
		}
	}
	p.canvas.Call("paint", size.X, size.Y, rgb(s.Ground), len(p.areas), arrayOf(p.numbers))
	p.shown.Reset(s.Ground)
	p.shown.Sprites = append(p.shown.Sprites, s.Sprites...)
	return true
}

// upload leaves the canvas holding just the scene's images.
func (p *painter) upload(s *scene.Scene) {
	for _, sprite := range s.Sprites {
		if sprite.Image == nil {
			continue
		}
		id, size := sprite.Image.ID(), sprite.Image.Bounds().Size()
		if _, isHeld := p.uploaded[id]; !isHeld {
			switch pixels := sprite.Image.Pixels().(type) {
			case *image.NRGBA:
				p.canvas.Call("addPicture", id, size.X, size.Y, arrayOf(pixels.Pix))
			case *image.Alpha:
				p.canvas.Call("addMask", id, size.X, size.Y, arrayOf(pixels.Pix), pixels.Stride)
			}
		}
		p.uploaded[id] = true
	}
	for id, isInScene := range p.uploaded {
		p.uploaded[id] = false
		if !isInScene {
			p.canvas.Call("remove", id)
			delete(p.uploaded, id)
		}
	}
}

// addSprite writes the numbers in the order that Painter reads them.
func (p *painter) addSprite(sprite scene.Sprite) {
	id, halfTurns := 0, 0
	if sprite.Image != nil {
		id = int(sprite.Image.ID())
	}
	if sprite.UpsideDown {
		halfTurns = 1
	}
	p.add(id, rgb(sprite.Tint), int(sprite.Tint.A), halfTurns)
	p.addRectangle(sprite.From)
	p.addRectangle(sprite.To)
}

func (p *painter) addRectangle(r image.Rectangle) { p.add(r.Min.X, r.Min.Y, r.Dx(), r.Dy()) }

func (p *painter) add(numbers ...int) {
	for _, n := range numbers {
		p.numbers = binary.LittleEndian.AppendUint32(p.numbers, uint32(n))
	}
}

func rgb(c color.NRGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
