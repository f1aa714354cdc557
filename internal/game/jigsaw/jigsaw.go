// Package jigsaw is the game in which interlocking pieces are joined on a table.
package jigsaw

import (
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/jigsaw/table"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

const (
	travelTime = 320 * time.Millisecond // of a piece that no finger has carried
	none       = -1                     // for a piece
)

// A piece stands for its whole group wherever one is carried, picked or hinted.
type game struct {
	frame
	rng      *rand.Rand
	area     image.Rectangle // the table, on the screen
	numerals board.Numerals

	table   *table.Table // nil until there is a room to deal in
	room    table.Room
	history board.History[*table.Table]
	glides  []glide // by piece

	fingers   [input.MaxFingers]carrier
	picked    int // by a tap or by select, to wait for its place
	cursor    int // under the arrows
	aim       int // the cell that the arrows last took a piece to
	suggested int

	edgesFirst bool
}

// glide is how a piece catches up with the table. Its ends are offsets from the piece's home.
type glide struct {
	from, to input.Point
	ui.Motion
}

// New deals a game.
func New(s board.Services, deal board.Deal) board.Board {
	g := &game{frame: newFrame(s, deal), glides: make([]glide, deal.Size.Cells()), picked: none, cursor: none}
	g.rng = rand.New(rand.NewPCG(deal.Rand.Uint64(), 0)) // its own, as the deal waits for the layout
	g.guided = deal.Level == puzzle.Easy
	return g
}

func (g *game) Moves() int {
	if g.table == nil {
		return 0
	}
	return g.table.Joins()
}

func (g *game) Progress() float64 { return float64(g.Moves()) / float64(g.size.Cells()) }
func (g *game) Solved() bool      { return g.Moves() == g.size.Cells() }
func (g *game) Fewest() int       { return 0 }
func (g *game) Plan()             {}

func (g *game) Locked(at image.Point) bool { return slices.Contains(g.table.Placed(), g.Find(at)) }

// offset returns how far from its home a piece is drawn, in cells.
func (g *game) offset(piece int) input.Point {
	glide := &g.glides[piece]
	return glide.to.Add(glide.from.Sub(glide.to).Mul(1 - glide.Out(g.Clock.Now)))
}

// shift is offset in pixels. It is the same for all of a group, so its pieces meet exactly.
func (g *game) shift(piece int) image.Point { return g.inPixels(g.offset(piece)) }

func (g *game) inPixels(offset input.Point) image.Point {
	return input.Point{X: offset.X * float64(g.Cell.X), Y: offset.Y * float64(g.Cell.Y)}.Pixel()
}

// body returns where a piece is drawn, without its knobs.
func (g *game) body(piece int) image.Rectangle { return g.At(piece).Add(g.shift(piece)) }

// glideTo sends pieces from where they are drawn to an offset, unless they are bound there already.
func (g *game) glideTo(pieces []int, offset input.Point, length time.Duration) {
	for _, piece := range pieces {
		if g.glides[piece].to != offset {
			g.glides[piece] = glide{from: g.offset(piece), to: offset, Motion: g.Clock.Animate(length)}
		}
	}
}

// catchUp follows a change to the table.
func (g *game) catchUp(length time.Duration) {
	g.glideTo(g.table.Placed(), input.Point{}, length)
	for _, group := range g.table.Loose() {
		g.glideTo(group.Pieces, group.Offset, length)
	}
	if !g.isLoose(g.picked) {
		g.picked = none
	}
	if g.Solved() {
		return
	}
	g.suggested = g.table.Suggest()
	if !g.isLoose(g.cursor) {
		g.cursor = g.nearestLoose(ui.Middle(g.At(g.aim)))
	}
}

func (g *game) isLoose(piece int) bool {
	_, loose := g.table.GroupOf(piece)
	return loose
}

func (g *game) group(piece int) table.Group {
	group, _ := g.table.GroupOf(piece)
	return group
}

// drop lets go of a held group, and reports whether it joined anything.
func (g *game) drop(piece int, reach float64, length time.Duration) (joined bool) {
	before := g.table.Resting()
	g.table.Drop(piece, reach)
	joined = g.table.Joins() > before.Joins()
	if joined {
		g.history.Push(before)
	}
	g.catchUp(length)
	return joined
}

// send moves a group that no finger has, and drops it there.
func (g *game) send(piece int, offset input.Point, reach float64) {
	g.picked = none
	g.table.Lift(piece)
	g.table.Carry(piece, offset)
	g.drop(piece, reach, travelTime)
}

func (g *game) Undo(actions int) bool {
	before, ok := g.history.Pop(actions)
	if !ok {
		return false
	}
	g.LetGo()
	g.table = before
	g.table.Resize(g.room)
	g.catchUp(travelTime)
	g.Invalidate()
	return true
}

func (g *game) tidy() {
	g.unpick()
	g.table.Tidy()
	g.catchUp(travelTime)
}

// setAside reports whether "Edges first" has dimmed a group.
func (g *game) setAside(group table.Group) bool {
	return g.edgesFirst && len(group.Pieces) == 1 && !group.Held && !g.table.OnBorder(group.Pieces[0])
}

// hasSingleEdge reports whether a piece with a straight side is yet to be joined to anything.
func (g *game) hasSingleEdge() bool {
	for _, group := range g.table.Loose() {
		if len(group.Pieces) == 1 && g.table.OnBorder(group.Pieces[0]) {
			return true
		}
	}
	return false
}

func (g *game) tools() []ui.Control {
	edges := ui.Control{ID: "edges_first", Icon: art.Edges, Do: func() { g.edgesFirst = !g.edgesFirst }}
	if g.hasSingleEdge() {
		edges.Look = ui.ChosenIf(g.edgesFirst)
	} else {
		g.edgesFirst = false
		edges.Look = ui.Dormant
	}
	return []ui.Control{edges, {ID: "tidy_up", Icon: art.Tidy, Do: g.tidy}}
}

// hinted is the piece that is picked, or under the arrows, or else a good one to go on with.
func (g *game) hinted() int {
	switch {
	case g.picked != none:
		return g.picked
	case g.UsingKeys():
		return g.cursor
	}
	return g.suggested
}

func (g *game) Hint() (board.Hint, bool) {
	if g.table == nil || g.Solved() {
		return board.Hint{}, false
	}
	piece := g.hinted()
	hint := board.Hint{Piece: piece, From: g.body(piece), To: g.At(piece), MovesLeft: len(g.table.Loose())}
	hint.Arrow = art.ArrowUp + art.Icon(towards(ui.Middle(hint.To).Sub(ui.Middle(hint.From))))
	return hint, true
}

func (g *game) PlayHint() {
	piece := g.hinted()
	g.LetGo()
	g.send(piece, input.Point{}, 0)
}

// towards returns the direction that a way mostly goes in.
func towards(way image.Point) (best puzzle.Direction) {
	for d := range puzzle.Right + 1 {
		if ui.Exact(way).Along(d) > ui.Exact(way).Along(best) {
			best = d
		}
	}
	return best
}
