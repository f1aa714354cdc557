package jigsaw

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game/jigsaw/table"
	"puzzlekiosk/internal/ui"
)

// asideOpacity is that of the pieces that "Edges first" leaves for later.
const asideOpacity = .22

func (g *game) Draw(s *scene.Scene) {
	if !g.Ready() {
		return
	}
	if !g.Solved() {
		g.drawGuide(s)
		for cell := range g.size.Cells() {
			g.numerals.DrawCentred(s, cell, g.At(cell))
		}
	}
	g.drawPlaced(s, false)
	for _, group := range g.table.Loose() {
		g.drawGroup(s, group)
	}
	g.drawPlaced(s, true)
	switch {
	case g.picked != none:
		g.DrawMark(s, g.picked, g.body(g.picked), 1)
	case g.UsingKeys() && !g.Solved():
		g.drawRing(s, g.cursor, g.shift(g.cursor), g.Kit.Ink, g.Kit.Ground)
	}
}

// drawPlaced draws those that are still arriving, which pass over the loose ones, or those that have arrived.
func (g *game) drawPlaced(s *scene.Scene, arriving bool) {
	for _, piece := range g.table.Placed() {
		if arriving == (g.glides[piece].End() > g.Clock.Now) {
			g.put(s, g.pieces.Faces[piece], g.shift(piece), ui.White)
		}
	}
}

func (g *game) drawGroup(s *scene.Scene, group table.Group) {
	tint := ui.White
	if g.setAside(group) {
		tint = ui.Fade(tint, asideOpacity)
	}
	if group.Held {
		for _, piece := range group.Pieces {
			g.drawShadow(s, piece, g.shift(piece), 1)
		}
	}
	for _, piece := range group.Pieces {
		g.put(s, g.pieces.Faces[piece], g.shift(piece), tint)
	}
	for _, piece := range group.Pieces {
		g.numerals.DrawCentred(s, piece, g.body(piece))
	}
}

func (g *game) Targets() []image.Rectangle {
	targets := g.Cells()
	for _, group := range g.table.Loose() {
		if !group.Held {
			targets = append(targets, g.body(group.Pieces[0]))
		}
	}
	return targets
}
