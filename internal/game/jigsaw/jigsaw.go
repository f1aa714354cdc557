// Package jigsaw is the game in which interlocking pieces are joined on a table.
package jigsaw

import (
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
	rules "puzzlekiosk/puzzle/jigsaw"
)

const (
	travelTime = 320 * time.Millisecond // of a piece that no finger has carried
	// fewPieces are taken in at a glance. They need no sorting, and may wait at a smaller size to leave their frame more room.
	fewPieces = 16
	none      = -1 // for a piece
)

// A piece stands for its whole group wherever one is carried, picked or hinted.
type board struct {
	frame
	rng      *rand.Rand
	area     image.Rectangle // the table, on the screen
	numerals game.Numerals
	// waiting is the size of a single piece that lies beside the frame.
	waiting image.Point

	table   *rules.Table // nil until there is a room to deal in
	room    rules.Room
	history game.History[*rules.Table]
	glides  []glide // by piece

	fingers   [input.MaxFingers]carrier
	picked    int // by a tap or by select, to wait for its place
	cursor    int // under the arrows
	aim       int // the cell that the arrows last took a piece to
	suggested int

	edgesFirst bool
	// changes counts the times that the player has moved anything.
	changes int
}

// glide is how a piece catches up with the table. Its ends are offsets from the piece's home.
type glide struct {
	from, to input.Point
	ui.Motion
}

// New deals a game.
func New(s game.Services, deal game.Deal) game.Board {
	g := &board{frame: newFrame(s, deal), glides: make([]glide, deal.Size.Cells()), picked: none, cursor: none}
	g.rng = rand.New(rand.NewPCG(deal.Rand.Uint64(), 0)) // its own, as the deal waits for the layout
	g.guided = deal.Level == puzzle.Easy
	return g
}

func (b *board) Moves() int {
	if b.table == nil {
		return 0
	}
	return b.table.Joins()
}

func (b *board) Progress() float64 { return float64(b.Moves()) / float64(b.size.Cells()) }
func (b *board) Solved() bool      { return b.Moves() == b.size.Cells() }
func (b *board) Fewest() int       { return 0 }
func (b *board) Plan()             {}

func (b *board) Locked(at image.Point) bool { return slices.Contains(b.table.Placed(), b.Find(at)) }

// offset returns how far from its home a piece is drawn, in cells.
func (b *board) offset(piece int) input.Point {
	glide := &b.glides[piece]
	return glide.to.Add(glide.from.Sub(glide.to).Mul(1 - glide.Out(b.Clock.Now)))
}

// shift is offset in pixels. It is the same for all of a group, so its pieces meet exactly.
func (b *board) shift(piece int) image.Point { return b.inPixels(b.offset(piece)) }

func (b *board) inPixels(offset input.Point) image.Point {
	return input.Point{X: offset.X * float64(b.Cell.X), Y: offset.Y * float64(b.Cell.Y)}.Pixel()
}

// body returns where a piece is drawn, without its knobs.
func (b *board) body(piece int) image.Rectangle {
	body := b.At(piece).Add(b.shift(piece))
	if b.waiting == b.Cell || ui.Middle(body).In(b.Bounds()) {
		return body
	}
	if group := b.group(piece); len(group.Pieces) == 1 && !group.Held {
		return ui.Centred(body, b.waiting)
	}
	return body
}

// glideTo sends pieces from where they are drawn to an offset, unless they are bound there already.
func (b *board) glideTo(pieces []int, offset input.Point, length time.Duration) {
	for _, piece := range pieces {
		if b.glides[piece].to != offset {
			b.glides[piece] = glide{from: b.offset(piece), to: offset, Motion: b.Clock.Animate(length)}
		}
	}
}

// catchUp follows a change to the table.
func (b *board) catchUp(length time.Duration) {
	b.glideTo(b.table.Placed(), input.Point{}, length)
	for _, group := range b.table.Loose() {
		b.glideTo(group.Pieces, group.Offset, length)
	}
	if !b.isLoose(b.picked) {
		b.picked = none
	}
	if b.Solved() {
		return
	}
	b.suggested = b.table.Suggest()
	if !b.isLoose(b.cursor) {
		b.cursor = b.nearestLoose(ui.Middle(b.At(b.aim)))
	}
}

func (b *board) isLoose(piece int) bool {
	_, loose := b.table.GroupOf(piece)
	return loose
}

func (b *board) group(piece int) rules.Group {
	group, _ := b.table.GroupOf(piece)
	return group
}

// drop lets go of a held group, and reports whether it joined anything.
func (b *board) drop(piece int, reach float64, length time.Duration) (joined bool) {
	before := b.table.Resting()
	b.table.Drop(piece, reach)
	b.changes++
	joined = b.table.Joins() > before.Joins()
	if joined {
		b.history.Push(before)
	}
	b.catchUp(length)
	return joined
}

// send moves a group that no finger has, and drops it there.
func (b *board) send(piece int, offset input.Point, reach float64) {
	b.picked = none
	b.table.Lift(piece)
	b.table.Carry(piece, offset)
	b.drop(piece, reach, travelTime)
}

func (b *board) Undo(actions int) bool {
	before, ok := b.history.Pop(actions)
	if !ok {
		return false
	}
	b.LetGo()
	b.table = before
	b.changes++
	b.table.Resize(b.room)
	b.catchUp(travelTime)
	b.Invalidate()
	return true
}

func (b *board) tidy() {
	b.unpick()
	b.table.Tidy()
	b.changes++
	b.catchUp(travelTime)
}

// setAside reports whether "Edges first" has dimmed a group.
func (b *board) setAside(group rules.Group) bool {
	return b.edgesFirst && len(group.Pieces) == 1 && !group.Held && !b.table.OnBorder(group.Pieces[0])
}

// hasSingleEdge reports whether a piece with a straight side is yet to be joined to anything.
func (b *board) hasSingleEdge() bool {
	for _, group := range b.table.Loose() {
		if len(group.Pieces) == 1 && b.table.OnBorder(group.Pieces[0]) {
			return true
		}
	}
	return false
}

func (b *board) tools() []ui.Control {
	if b.size.Cells() <= fewPieces {
		return nil
	}
	edges := ui.Control{ID: "edges_first", Icon: art.Edges, Do: func() { b.edgesFirst = !b.edgesFirst }}
	if b.hasSingleEdge() {
		edges.Look = ui.ChosenIf(b.edgesFirst)
	} else {
		b.edgesFirst = false
		edges.Look = ui.Dormant
	}
	return []ui.Control{edges, {ID: "tidy_up", Icon: art.Tidy, Do: b.tidy}}
}

// hinted is the piece that is picked, or under the arrows, or else a good one to go on with.
func (b *board) hinted() int {
	switch {
	case b.picked != none:
		return b.picked
	case b.UsingKeys():
		return b.cursor
	}
	return b.suggested
}

func (b *board) Hint() (game.Hint, bool) {
	if b.table == nil || b.Solved() {
		return game.Hint{}, false
	}
	piece := b.hinted()
	hint := game.Hint{Piece: piece, From: b.body(piece), To: b.At(piece), MovesLeft: len(b.table.Loose())}
	hint.Arrow = art.ArrowUp + art.Icon(towards(ui.Middle(hint.To).Sub(ui.Middle(hint.From))))
	return hint, true
}

func (b *board) PlayHint() {
	piece := b.hinted()
	b.LetGo()
	b.send(piece, input.Point{}, 0)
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
