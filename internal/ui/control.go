package ui

import (
	"image"

	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/text"
)

// Control is something that can be pressed.
type Control struct {
	// ID stays the same when the page is composed again, so that fingers and the focus keep their hold.
	ID   string
	Rect image.Rectangle
	Do   func()

	Icon art.Icon
	Word string
	Look Look
}

// Look is how a control is drawn.
type Look uint8

// The looks.
const (
	Plain   Look = iota
	Primary      // what most visitors want next
	Bare         // the screen has drawn it
)

// Add adds a control and draws it in r, as an icon with a word.
func (p *Page) Add(c Control, r image.Rectangle) {
	c.Rect = p.Flip(r)
	p.Controls = append(p.Controls, c)
	ink, iconInk := p.Ink, p.Ink
	switch c.Look {
	case Bare:
		return
	case Primary:
		p.Panel(r, p.Radius, p.Accent)
		ink, iconInk = p.OnAccent, p.OnAccent
	case Plain:
		p.Panel(r, p.Radius, p.Surface)
		p.Outline(&p.still, c.Rect, p.Radius, p.Line, p.Edge)
	}

	style := Style{Ems: 1, Lines: 2, Align: text.Centre, Ink: ink}
	if c.Look == Primary {
		style.Font = text.Bold
	}
	r = r.Inset(p.Ems(.25))
	side := min(p.Ems(1.75), r.Dy()/2)
	var icon image.Rectangle
	if r.Dx() > 3*r.Dy() {
		style.Ems, style.Align = 1.2, text.Left
		word := p.Measure(c.Word, r.Size().Sub(image.Pt(side+3*p.Gap, 0)), style)
		r = Centred(r, image.Pt(side+p.Gap+word.X+1, r.Dy()))
		icon = CutLeft(&r, side, p.Gap)
	} else {
		word := p.Measure(c.Word, r.Size().Sub(image.Pt(0, side)), style)
		r = Centred(r, image.Pt(r.Dx(), side+word.Y))
		icon = CutTop(&r, side, 0)
	}
	p.Icon(&p.still, c.Icon, p.Flip(icon), iconInk)
	p.Text(c.Word, r, style)
}

// Find returns the control with an ID, or nil.
func (p *Page) Find(id string) *Control {
	for i := range p.Controls {
		if p.Controls[i].ID == id {
			return &p.Controls[i]
		}
	}
	return nil
}
