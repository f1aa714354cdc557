package place

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
)

const (
	demoHeadStart = 3 // pieces that are in place from the start
	demoDropTime  = 300 * time.Millisecond
)

// demo drops the pieces into place one by one. It has no tray.
type demo struct {
	tiles.Set
	clock  *ui.Clock
	deal   game.Deal
	order  []int
	placed int
	drop   ui.Motion
}

// NewDemo returns the game that plays itself.
func NewDemo(s game.Services, deal game.Deal) game.Demo {
	return &demo{clock: s.Clock, deal: deal, order: deal.Rand.Perm(deal.Size.Cells()), placed: demoHeadStart}
}

func (d *demo) Compose(page *ui.Page, area image.Rectangle) game.Frame {
	d.Set = tiles.AddBoard(page, d.deal.Picture, d.deal.Size, area)
	return d.Frame()
}

func (d *demo) Step() {
	d.placed++
	d.drop = d.clock.Start(demoDropTime)
}

func (d *demo) Solved() bool { return d.placed == len(d.order) }

func (d *demo) Draw(s *scene.Scene) {
	for i, piece := range d.order[:d.placed] {
		landed := 1.0
		if i == d.placed-1 {
			landed = d.drop.Out(d.clock.Now)
		}
		cell := d.At(piece)
		height := int((1 - landed) * float64(cell.Dy()) / 3)
		d.DrawPiece(s, piece, cell.Sub(image.Pt(0, height)), landed)
	}
}
