package ui

import (
	"cmp"
	"image"
	"slices"

	"puzzlekiosk/internal/sound/speech"
)

// Tell adds texts that are heard but not seen, in place of something that is only drawn.
func (p *Page) Tell(passages ...speech.Passage) {
	for _, passage := range passages {
		p.narration = append(p.narration, told{Passage: passage})
	}
}

// told is a part of a page's narration, with its place on the screen if it has one.
type told struct {
	speech.Passage
	rect image.Rectangle
}

// Passage returns a text as it is to be spoken, in a language or else the visitor's.
func (k *Kit) Passage(words, language string) speech.Passage {
	return speech.Passage{Text: words, Language: cmp.Or(language, k.Language)}
}

// Narration returns what the page says to someone who cannot see it: its texts in the order
// in which they were added, but for those on controls, which are heard as the focus reaches them.
func (p *Page) Narration() (passages []speech.Passage) {
	for _, t := range p.narration {
		onControl := func(c Control) bool { return !t.rect.Empty() && Middle(t.rect).In(c.Rect) }
		if t.Text != "" && !slices.ContainsFunc(p.Controls, onControl) {
			passages = append(passages, t.Passage)
		}
	}
	return passages
}

// ControlAt returns the control under a point, or nil.
func (p *Page) ControlAt(at image.Point) *Control {
	for i := range slices.Backward(p.Controls) {
		if at.In(p.Controls[i].Rect) {
			return &p.Controls[i]
		}
	}
	return nil
}

// LabelAt returns the text under a point, or nil.
func (p *Page) LabelAt(at image.Point) *Label {
	for i := range p.Labels {
		if at.In(p.Labels[i].Rect) {
			return &p.Labels[i]
		}
	}
	return nil
}
