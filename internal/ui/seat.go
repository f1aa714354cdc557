package ui

import (
	"image"
	"strings"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// Seat is one person's part of a shared screen. What is in it is laid out, drawn
// and touched as if it were upright, and the Seat turns it for someone across a table.
type Seat struct {
	// Name starts the IDs of its controls.
	Name string
	// Area is in the layout, and OnScreen is that once it has been mirrored.
	Area, OnScreen image.Rectangle
	UpsideDown     bool
}

// Compose takes whatever add puts on a page.
func (s Seat) Compose(page *Page, add func()) {
	controls, labels := len(page.Controls), len(page.Labels)
	s.Draw(&page.still, add)
	for i := controls; i < len(page.Controls); i++ {
		c := &page.Controls[i]
		c.ID = strings.TrimPrefix(s.Name+" "+c.ID, " ")
		c.Rect = s.Turn(c.Rect)
	}
	for i := labels; i < len(page.Labels); i++ {
		page.Labels[i].Rect = s.Turn(page.Labels[i].Rect)
	}
}

// Draw takes whatever add puts in a scene.
func (s Seat) Draw(into *scene.Scene, add func()) {
	first := len(into.Sprites)
	add()
	for i := first; s.UpsideDown && i < len(into.Sprites); i++ {
		sprite := &into.Sprites[i]
		sprite.To = s.Turn(sprite.To)
		sprite.UpsideDown = true
	}
}

// Turn takes a rectangle between the upright layout and the screen, either way.
func (s Seat) Turn(r image.Rectangle) image.Rectangle {
	if !s.UpsideDown {
		return r
	}
	corners := s.OnScreen.Min.Add(s.OnScreen.Max)
	return image.Rectangle{Min: corners.Sub(r.Max), Max: corners.Sub(r.Min)}
}

// Upright returns a finger's event as it is in the upright layout.
func (s Seat) Upright(e input.Event) input.Event {
	if s.UpsideDown {
		e.At = Exact(s.OnScreen.Min.Add(s.OnScreen.Max)).Sub(e.At)
	}
	return e
}
