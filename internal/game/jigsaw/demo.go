package jigsaw

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
)

const (
	demoHeadStart = 3 // pieces that are in place from the start
	demoDropTime  = 420 * time.Millisecond
)

// demo drops the pieces into the frame one by one. It has no table.
type demo struct {
	frame
	order  []int
	placed int
	drop   ui.Motion
}

// NewDemo returns the game that plays itself.
func NewDemo(s game.Services, deal game.Deal) game.Demo {
	shape := game.Shape(s.Kit.Metrics, deal.Picture)
	deal.Size = closest(grids(shape), shape, float64(deal.Size.Cells()))
	d := &demo{frame: newFrame(s, deal), order: deal.Rand.Perm(deal.Size.Cells()), placed: demoHeadStart}
	d.guided = true
	return d
}

func (d *demo) Compose(page *ui.Page, area image.Rectangle) game.Frame {
	return d.add(page, page.Flip(area))
}

func (d *demo) Step() {
	d.placed++
	d.drop = d.Clock.Start(demoDropTime)
}

func (d *demo) Solved() bool { return d.placed == len(d.order) }

func (d *demo) Draw(s *scene.Scene) {
	if !d.Ready() {
		return
	}
	d.drawGuide(s)
	last := d.order[d.placed-1]
	for _, piece := range d.order[:d.placed-1] {
		d.DrawPiece(s, piece, d.At(piece), 1)
	}
	height := 1 - d.drop.Out(d.Clock.Now)
	by := ui.Exact(d.Cell).Mul(-height / 3).Pixel()
	opacity := min(1, 4*d.drop.Linear(d.Clock.Now))
	d.drawShadow(s, last, d.At(last).Add(by), min(opacity, 4*height))
	d.DrawPiece(s, last, d.At(last).Add(by), opacity)
}
