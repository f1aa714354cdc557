package jigsaw

import (
	"image"
	"math"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

func (g *game) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		g.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind != input.Release {
		g.arrow(d)
	} else if ui.Pressed(e, input.KeySelect) {
		g.choose()
	}
}

// arrow moves the cursor among the loose groups, or the picked one over the frame.
func (g *game) arrow(d puzzle.Direction) {
	if g.picked == none {
		g.cursor = g.nextLoose(d)
		return
	}
	g.aim, _ = g.size.Step(g.aim, d)
	g.hover()
}

// choose is select: it picks up the group under the cursor, or tries it where it hovers.
func (g *game) choose() {
	switch group := g.group(g.picked); {
	case g.picked == none && g.leader(g.cursor) != nil:
	case g.picked == none:
		g.picked = g.cursor
		g.hover()
	case !group.Held: // a tap picked it
		g.hover()
	case group.Offset == input.Point{}:
		g.send(g.picked, group.Offset, 0)
	default:
		g.unpick()
	}
}

// hover holds the picked piece over the cell that the arrows aim at, or as near as keeps all of its group over the frame.
func (g *game) hover() {
	home := g.table.Home(g.picked)
	offset := g.table.InFrame(g.group(g.picked), g.table.Home(g.aim).Sub(home))
	at := home.Add(offset)
	g.aim = int(at.Y)*g.size.Cols + int(at.X)
	g.table.Lift(g.picked)
	g.table.Carry(g.picked, offset)
	g.catchUp(board.GlideTime)
}

// unpick returns a hovering group to where it lay.
func (g *game) unpick() {
	piece := g.picked
	g.picked = none
	if piece != none && g.group(piece).Held {
		g.table.PutBack(piece)
		g.catchUp(travelTime)
	}
}

// nextLoose returns the group next to the cursor's in a direction, or the cursor's own if there is none.
func (g *game) nextLoose(d puzzle.Direction) int {
	from, own := g.restingAt(g.cursor), g.group(g.cursor).Pieces[0]
	return g.cheapestLoose(g.cursor, func(piece int) float64 {
		way := ui.Exact(g.restingAt(piece).Sub(from))
		ahead := way.Along(d)
		if ahead <= float64(min(g.Cell.X, g.Cell.Y))/2 || piece == own {
			return math.Inf(1)
		}
		aside := math.Abs(way.X) + math.Abs(way.Y) - ahead
		return ahead + 2*aside
	})
}

func (g *game) nearestLoose(to image.Point) int {
	return g.cheapestLoose(g.suggested, func(piece int) float64 { return ui.Exact(g.restingAt(piece).Sub(to)).Length() })
}

// cheapestLoose weighs the first piece of each group that is not set aside.
func (g *game) cheapestLoose(otherwise int, cost func(piece int) float64) int {
	best, least := otherwise, math.Inf(1)
	for _, group := range g.table.Loose() {
		if c := cost(group.Pieces[0]); c < least && !g.setAside(group) {
			best, least = group.Pieces[0], c
		}
	}
	return best
}

// restingAt returns the middle of a piece once it has stopped gliding.
func (g *game) restingAt(piece int) image.Point {
	return ui.Middle(g.At(piece)).Add(g.inPixels(g.glides[piece].to))
}
