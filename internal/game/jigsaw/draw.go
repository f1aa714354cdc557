package jigsaw

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
	rules "puzzlekiosk/puzzle/jigsaw"
)

// asideOpacity is that of the pieces that "Edges first" leaves for later.
const asideOpacity = .22

func (b *board) Draw(s *scene.Scene) {
	if !b.Ready() {
		return
	}
	if !b.Solved() {
		b.drawGuide(s)
		for cell := range b.size.Cells() {
			b.numerals.DrawCentred(s, cell, b.At(cell))
		}
	}
	b.drawPlaced(s, false)
	for _, group := range b.table.Loose() {
		b.drawGroup(s, group)
	}
	b.drawPlaced(s, true)
	switch {
	case b.picked != none:
		b.DrawMark(s, b.picked, b.body(b.picked), 1)
	case b.UsingKeys() && !b.Solved():
		b.drawRing(s, b.cursor, b.body(b.cursor), b.Kit.Ink, b.Kit.Ground)
	}
}

// drawPlaced draws those that are still arriving, which pass over the loose ones, or those that have arrived.
func (b *board) drawPlaced(s *scene.Scene, arriving bool) {
	for _, piece := range b.table.Placed() {
		if arriving == (b.glides[piece].End() > b.Clock.Now) {
			b.put(s, b.pieces.Faces, piece, b.body(piece), ui.White)
		}
	}
}

func (b *board) drawGroup(s *scene.Scene, group rules.Group) {
	tint := ui.White
	if b.setAside(group) {
		tint = ui.Fade(tint, asideOpacity)
	}
	if group.Held {
		for _, piece := range group.Pieces {
			b.drawShadow(s, piece, b.body(piece), 1)
		}
	}
	for _, piece := range group.Pieces {
		b.put(s, b.pieces.Faces, piece, b.body(piece), tint)
	}
	for _, piece := range group.Pieces {
		b.numerals.DrawCentred(s, piece, b.body(piece))
	}
}

func (b *board) Targets() []image.Rectangle {
	targets := b.Cells()
	for _, group := range b.table.Loose() {
		if !group.Held {
			targets = append(targets, b.body(group.Pieces[0]))
		}
	}
	return targets
}
