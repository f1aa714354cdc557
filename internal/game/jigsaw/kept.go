package jigsaw

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	rules "puzzlekiosk/puzzle/jigsaw"
)

// ArrangementOf returns how a jigsaw's pieces lie, once it has Changes.
func ArrangementOf(g game.Board) rules.Arrangement { return g.(*board).table.Arrangement() }

// Changes counts the times that a jigsaw's pieces have been moved since it was dealt or resumed.
func Changes(g game.Board) int { return g.(*board).changes }

// Resume is New with the pieces as they were left. The Arrangement must fit the Deal.
func Resume(s game.Services, deal game.Deal, a rules.Arrangement) game.Board {
	b := New(s, deal).(*board)
	b.table = a.Table(deal.Size)
	return b
}

// still shows the pieces of a kept jigsaw that are in place.
type still struct {
	frame
	placed []int
}

// NewStill returns a Demo that makes no move.
func NewStill(s game.Services, deal game.Deal, a rules.Arrangement) game.Demo {
	return &still{frame: newFrame(s, deal), placed: a.Placed}
}

func (d *still) Compose(page *ui.Page, area image.Rectangle) game.Frame {
	return d.add(page, page.Flip(area))
}
func (d *still) Step()        {}
func (d *still) Solved() bool { return false }

func (d *still) Draw(s *scene.Scene) {
	if d.Ready() {
		ui.Put(s, d.whole, d.Bounds(), ui.Fade(ui.White, game.FaintPicture))
		for _, piece := range d.placed {
			d.DrawPiece(s, piece, d.At(piece), 1)
		}
	}
}
