package ui

import (
	"image"

	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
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

	// Spoken is its name to the ear, if Word is not enough. Voice is the language of either, if not the visitor's.
	Spoken, Voice string
	// State is spoken after its name, for one that Look cannot give.
	State string
}

// Look is how a control is drawn.
type Look uint8

// The looks.
const (
	Plain    Look = iota
	Primary       // what most visitors want next
	Chosen        // an option that is on
	Unchosen      // an option that is off
	Segment       // one that is off, in the box of a question
	Dormant       // nothing for it to do just now, so it is faint and has no box
	Quiet         // for few visitors, so it has no box
	Bare          // the screen has drawn it
)

// ChosenIf returns the look of an option that is on or off.
func ChosenIf(on bool) Look {
	if on {
		return Chosen
	}
	return Unchosen
}

// Add adds a control and draws it in r, as an icon with a word.
func (p *Page) Add(c Control, r image.Rectangle) {
	c.Rect = p.Flip(r)
	p.Controls = append(p.Controls, c)
	style := Style{Ems: 1, Lines: 2, Align: text.Centre, Ink: p.Ink, Silent: true}
	switch c.Look {
	case Bare:
		return
	case Primary:
		p.Panel(r, p.Radius, p.Accent)
		style.Font, style.Ink = text.Bold, p.OnAccent
	case Chosen: // with a tick, as colour is never the only cue
		p.Panel(r, p.Radius, p.Surface)
		p.Frame(r, p.Radius, 2*p.Line, p.Accent)
		side := min(p.Em, r.Dy()/4)
		p.Badge(art.Check, image.Rectangle{Max: Square(side)}.Add(image.Pt(r.Max.X-side-side/3, r.Min.Y+side/3)))
		style.Ink = p.Accent
	case Quiet, Segment:
	case Dormant:
		style.Ink = Mix(p.Ground, p.Ink, .38)
	case Plain, Unchosen:
		p.Panel(r, p.Radius, p.Surface)
		p.Frame(r, p.Radius, p.Line, p.Edge)
	}
	p.face(c, r.Inset(p.Ems(.2)+p.Line), style)
}

// face puts the word beside the icon in a wide control, and below it in any other.
func (p *Page) face(c Control, r image.Rectangle, style Style) {
	if c.Icon == art.NoIcon { // a digit or a name, which is its own picture
		style.Ems = 1.1
		if len(c.Word) == 1 {
			style.Ems = 2
		}
		p.Text(c.Word, r, style)
		return
	}
	side := min(p.Ems(1.7), r.Dy()/2)
	var icon image.Rectangle
	if r.Dx() > 3*r.Dy() {
		style.Ems, style.Align = 1.15, text.Left
		word := p.Measure(c.Word, r.Size().Sub(image.Pt(side+3*p.Gap, 0)), style)
		r = Centred(r, image.Pt(side+p.Gap+word.X+1, r.Dy()))
		icon = CutLeft(&r, side, p.Gap)
	} else {
		if p.Type.Measure(c.Word, p.fit(c.Word, r.Size().Sub(image.Pt(0, side)), style)).Cut {
			side = r.Dy() * 2 / 5 // the word needs a second line more than the icon needs its size
		}
		word := p.Measure(c.Word, r.Size().Sub(image.Pt(0, side)), style)
		r = Centred(r, image.Pt(r.Dx(), side+word.Y))
		icon = CutTop(&r, side, 0)
	}
	p.Symbol(c.Icon, icon, style.Ink)
	p.Text(c.Word, r, style)
}

// AddRows fills r with rows of at most cols controls, shared evenly among the rows.
func (p *Page) AddRows(r image.Rectangle, cols int, controls ...Control) {
	rows := NewGrid(r, 1, Rows(len(controls), cols), p.Gap)
	for row := 0; len(controls) > 0; row++ {
		n := Rows(len(controls), rows.Rows-row)
		for i, c := range controls[:n] {
			p.Add(c, Share(rows.At(row), i, n, p.Gap))
		}
		controls = controls[n:]
	}
}

// AddSegments fills r with the answers to one question, side by side in one box. Quiet controls get no box.
func (p *Page) AddSegments(r image.Rectangle, controls ...Control) {
	if len(controls) > 1 && controls[0].Look != Quiet {
		p.Panel(r, p.Radius, p.Surface)
		p.Frame(r, p.Radius, p.Line, p.Edge)
	}
	for i, c := range controls {
		if c.Look == Unchosen && len(controls) > 1 {
			c.Look = Segment
		}
		p.Add(c, Share(r, i, len(controls), 0))
	}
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
