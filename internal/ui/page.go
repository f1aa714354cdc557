package ui

import (
	"cmp"
	"image"
	"image/color"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// Page is the still part of a screen: what it shows and what can be pressed.
// It is composed when something changes, and every frame only copies it.
//
// Screens lay out from left to right. The methods here mirror their rectangles
// for a language that reads from the right.
type Page struct {
	*Kit
	Controls []Control
	Labels   []Label
	// First is the control that has the focus to begin with, if not the first added.
	First string
	// HideFocus is for a screen that uses the arrows itself.
	HideFocus bool
	// Swipe, if set, takes a sideways stroke that starts in SwipeArea: 1 for onwards and -1 for back.
	Swipe     func(step int)
	SwipeArea image.Rectangle

	still     scene.Scene
	narration []told
}

// Label is a text on a page.
type Label struct {
	Text  string
	Rect  image.Rectangle
	Ink   color.NRGBA
	Voice string
	text.Extent
}

// Reset empties the page.
func (p *Page) Reset(k *Kit) {
	*p = Page{Kit: k, Controls: p.Controls[:0], Labels: p.Labels[:0], still: p.still, narration: p.narration[:0]}
	p.still.Reset(k.Ground)
}

// Draw adds the page to a scene.
func (p *Page) Draw(s *scene.Scene) { s.Sprites = append(s.Sprites, p.still.Sprites...) }

// Panel adds a rounded rectangle.
func (p *Page) Panel(r image.Rectangle, radius int, c color.NRGBA) {
	p.Box(&p.still, p.Flip(r), radius, c)
}

// Frame adds the edge of a rounded rectangle.
func (p *Page) Frame(r image.Rectangle, radius, line int, c color.NRGBA) {
	p.Outline(&p.still, p.Flip(r), radius, line, c)
}

// Symbol adds an icon.
func (p *Page) Symbol(icon art.Icon, r image.Rectangle, c color.NRGBA) {
	p.Icon(&p.still, icon, p.Flip(r), c)
}

// Badge adds an icon on a disc of the accent colour.
func (p *Page) Badge(icon art.Icon, r image.Rectangle) { p.Disc(&p.still, icon, p.Flip(r), 1) }

// Picture adds an image, or marks its place while it is being made.
func (p *Page) Picture(m *scene.Image, r image.Rectangle, radius int) {
	if m == nil {
		p.Panel(r, radius, p.Surface)
	}
	Put(&p.still, m, p.Flip(r), White)
}

// Style says how a page sets a text.
type Style struct {
	Font text.Font
	// Ems is the size wanted. A text that does not fit shrinks to seven tenths of it before it is cut.
	Ems float64
	// Firm keeps the size, and cuts at once.
	Firm  bool
	Lines int
	Align text.Align
	Ink   color.NRGBA
	// Language is for a text that is not in the visitor's.
	Language string
	// Voice is the language that it is spoken in, if not that.
	Voice string
	// Silent keeps it out of the page's narration.
	Silent bool
}

// fit returns the largest setting of a text that is whole within room.
func (k *Kit) fit(words string, room image.Point, st Style) text.Style {
	style := text.Style{Font: st.Font, Width: room.X, Align: st.Align, Language: cmp.Or(st.Language, k.Language)}
	if st.Language == "" && k.Mirrored || st.Language != "" && text.RightToLeft(words) {
		style.Align = text.Right - st.Align
	}
	wanted := k.Ems(st.Ems)
	least := max(wanted*7/10, min(wanted, int(1.6*k.PerMM)))
	if st.Firm {
		least = wanted
	}
	for style.Size = wanted; ; style.Size = max(least, style.Size-1-style.Size/16) {
		style.Lines = max(1, min(st.Lines, room.Y/style.LineHeight()))
		if style.Size == least || style.LineHeight() <= room.Y && !k.Type.Measure(words, style).Cut {
			return style
		}
	}
}

// Measure returns the size that a text would have within room.
func (k *Kit) Measure(words string, room image.Point, st Style) image.Point {
	return k.Type.Measure(words, k.fit(words, room, st)).Size
}

// Set returns a text fitted within room, for a screen that moves it about.
func (k *Kit) Set(words string, room image.Point, st Style) text.Block {
	return k.Type.Set(words, k.fit(words, room, st))
}

// Text adds a text, centred from top to bottom in r.
func (p *Page) Text(words string, r image.Rectangle, st Style) {
	if words == "" {
		return
	}
	block := p.Set(words, r.Size(), st)
	at := Centred(r, block.Size)
	at = p.Flip(at.Add(image.Pt(r.Min.X+(r.Dx()-block.Size.X)*int(st.Align)/2-at.Min.X, 0)))
	PutText(&p.still, block, at.Min, st.Ink)
	voice := cmp.Or(st.Voice, st.Language)
	p.Labels = append(p.Labels, Label{words, at, st.Ink, voice, block.Extent})
	if !st.Silent {
		p.narration = append(p.narration, told{p.Passage(words, voice), at})
	}
}
