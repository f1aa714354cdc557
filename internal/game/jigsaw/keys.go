package jigsaw

import (
	"image"
	"math"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

func (b *board) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		b.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind != input.Release {
		b.arrow(d)
	} else if ui.Pressed(e, input.KeySelect) {
		b.choose()
	}
}

// arrow moves the cursor among the loose groups, or the picked one over the frame.
func (b *board) arrow(d puzzle.Direction) {
	if b.picked == none {
		b.cursor = b.nextLoose(d)
		return
	}
	b.aim, _ = b.size.Step(b.aim, d)
	b.hover()
}

// choose is select: it picks up the group under the cursor, or tries it where it hovers.
func (b *board) choose() {
	switch group := b.group(b.picked); {
	case b.picked == none && b.leader(b.cursor) != nil:
	case b.picked == none:
		b.picked = b.cursor
		b.hover()
	case !group.Held: // a tap picked it
		b.hover()
	case group.Offset == input.Point{}:
		b.send(b.picked, group.Offset, 0)
	default:
		b.unpick()
	}
}

// hover holds the picked piece over the cell that the arrows aim at, or as near as keeps all of its group over the frame.
func (b *board) hover() {
	home := b.table.Home(b.picked)
	offset := b.table.InFrame(b.group(b.picked), b.table.Home(b.aim).Sub(home))
	at := home.Add(offset)
	b.aim = int(at.Y)*b.size.Cols + int(at.X)
	b.table.Lift(b.picked)
	b.table.Carry(b.picked, offset)
	b.catchUp(game.GlideTime)
}

// unpick returns a hovering group to where it lay.
func (b *board) unpick() {
	piece := b.picked
	b.picked = none
	if piece != none && b.group(piece).Held {
		b.table.PutBack(piece)
		b.catchUp(travelTime)
	}
}

// nextLoose returns the group next to the cursor's in a direction, or the cursor's own if there is none.
func (b *board) nextLoose(d puzzle.Direction) int {
	from, own := b.restingAt(b.cursor), b.group(b.cursor).Pieces[0]
	return b.cheapestLoose(b.cursor, func(piece int) float64 {
		way := ui.Exact(b.restingAt(piece).Sub(from))
		ahead := way.Along(d)
		if ahead <= float64(min(b.Cell.X, b.Cell.Y))/2 || piece == own {
			return math.Inf(1)
		}
		aside := math.Abs(way.X) + math.Abs(way.Y) - ahead
		return ahead + 2*aside
	})
}

func (b *board) nearestLoose(to image.Point) int {
	return b.cheapestLoose(b.suggested, func(piece int) float64 { return ui.Exact(b.restingAt(piece).Sub(to)).Length() })
}

// cheapestLoose weighs the first piece of each group that is not set aside.
func (b *board) cheapestLoose(otherwise int, cost func(piece int) float64) int {
	best, least := otherwise, math.Inf(1)
	for _, group := range b.table.Loose() {
		if c := cost(group.Pieces[0]); c < least && !b.setAside(group) {
			best, least = group.Pieces[0], c
		}
	}
	return best
}

// restingAt returns the middle of a piece once it has stopped gliding.
func (b *board) restingAt(piece int) image.Point {
	return ui.Middle(b.At(piece)).Add(b.inPixels(b.glides[piece].to))
}
