package ui

import (
	"image"
	"math"
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// Focus is the ID of the control that the arrows are on. The zero value is the page's first.
type Focus string

// On returns the control that has the focus, or nil if the page has none.
func (f Focus) On(p *Page) *Control {
	for _, id := range [...]string{string(f), p.First} {
		if c := p.Find(id); c != nil {
			return c
		}
	}
	if len(p.Controls) == 0 {
		return nil
	}
	return &p.Controls[0]
}

// Move returns the focus after an arrow, and false if there is nothing that way.
// Left and right go round all the controls in order, so none is ever out of reach.
func (f Focus) Move(p *Page, d puzzle.Direction) (Focus, bool) {
	from := f.On(p)
	if from == nil {
		return f, false
	}
	count := len(p.Controls)
	if step, _ := d.Delta(); step != 0 {
		if p.Mirrored {
			step = -step
		}
		i := slices.IndexFunc(p.Controls, func(c Control) bool { return c.ID == from.ID })
		return Focus(p.Controls[(i+step+count)%count].ID), true
	}
	if i := Nearest(from.Rect, d, count, func(i int) image.Rectangle { return p.Controls[i].Rect }); i >= 0 {
		return Focus(p.Controls[i].ID), true
	}
	return f, false
}

// Nearest returns which of n rectangles is next above or below another, or -1.
func Nearest(from image.Rectangle, d puzzle.Direction, n int, rect func(int) image.Rectangle) int {
	best, least := -1, math.MaxInt
	for i := range n {
		to := rect(i)
		ahead := to.Min.Y - from.Max.Y
		if d == puzzle.Up {
			ahead = from.Min.Y - to.Max.Y
		}
		aside := Middle(to).X - Middle(from).X
		if cost := 8*ahead + max(aside, -aside); ahead >= 0 && !to.Empty() && cost < least {
			best, least = i, cost
		}
	}
	return best
}

// Ring draws the mark of the focus round a rectangle. An icon, if given, shows which arrow chooses it.
func (k *Kit) Ring(s *scene.Scene, r image.Rectangle, radius int, key art.Icon) {
	line := 2*k.Line + 1
	k.Outline(s, r.Inset(-k.Line), radius+k.Line, k.Line, k.Ground)
	k.Outline(s, r.Inset(-k.Line-line), radius+k.Line+line, line, k.Ink)
	if key != art.NoIcon {
		side := k.Ems(1.7)
		at := image.Pt(r.Min.X-k.Gap/2, r.Min.Y-k.Gap/2)
		k.Disc(s, key, image.Rectangle{Max: Square(side)}.Add(at), 1)
	}
}
