// Package place is the game in which tiles are taken from a tray and put in their cells.
package place

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

const (
	maxPieces  = puzzle.MaxSide * puzzle.MaxSide
	liftTime   = 120 * time.Millisecond
	returnTime = 260 * time.Millisecond
	abandoned  = 2 * time.Second // a piece held still so long can be taken up again from its slot
	none       = -1              // for a slot or a cell
)

type game struct {
	board.Services
	tiles.Set // on the board
	picture   exhibit.Picture

	jigsaw  puzzle.Jigsaw
	history board.History[puzzle.Jigsaw]
	faint   bool // the picture shows through the empty board

	small tiles.Set // at the tray's size
	tray  tray
	tall  bool // the tray is below the board, not beside it
	whole *scene.Image

	fingers [input.MaxFingers]carrier
	picked  int // the slot whose piece was tapped or selected, and waits for a cell
	slot    int // under the arrows' cursor, while nothing is picked
	cell    int // under the arrows' cursor, once something is

	toSlot, toCell [maxPieces]flight
}

// flight is a piece on its way from where it was let go.
type flight struct {
	from image.Rectangle
	ui.Motion
}

func (f flight) rect(to image.Rectangle, now time.Duration) image.Rectangle {
	return ui.Between(f.from, to, f.Out(now))
}

// New deals a game.
func New(s board.Services, deal board.Deal) board.Board {
	return &game{
		Services: s, picture: deal.Picture, jigsaw: puzzle.DealJigsaw(deal.Size, deal.Rand),
		faint: deal.Level == puzzle.Easy, picked: none,
	}
}

func (g *game) pieces() int  { return g.jigsaw.Size().Cells() }
func (g *game) Moves() int   { return g.pieces() - g.jigsaw.Left() }
func (g *game) Solved() bool { return g.jigsaw.Left() == 0 }
func (g *game) Fewest() int  { return 0 }
func (g *game) Plan()        {}

func (g *game) Progress() float64 { return float64(g.Moves()) / float64(g.pieces()) }

func (g *game) Locked(at image.Point) bool { return at.In(g.Bounds()) && g.jigsaw.Filled(g.Find(at)) }

func (g *game) holds(slot int) bool {
	_, ok := g.jigsaw.Piece(slot)
	return ok
}

// drop tries a slot's piece, now drawn at from, in each of some cells. It glides to the first that takes it, or back.
func (g *game) drop(slot int, from image.Rectangle, cells ...int) {
	if g.picked == slot {
		g.picked = none
	}
	home, _ := g.jigsaw.Piece(slot)
	for _, cell := range cells {
		if next, ok := g.jigsaw.Place(slot, cell, g.Likeness()); ok {
			g.history.Push(g.jigsaw)
			g.jigsaw = next
			g.toCell[cell] = flight{from, g.Clock.Animate(board.GlideTime)}
			g.settleTray()
			g.tellDrop(home, true)
			return
		}
	}
	g.toSlot[slot] = flight{from, g.Clock.Animate(returnTime)}
	if len(cells) > 0 {
		g.tellDrop(home, false)
	}
}

// settleTray keeps the cursor, and so the page, on a piece.
func (g *game) settleTray() {
	first, end := g.tray.slots(g.pieces())
	for _, span := range [...][2]int{{g.slot, end}, {first, end}, {end, g.pieces()}, {0, first}} {
		for slot := span[0]; slot < span[1]; slot++ {
			if g.holds(slot) {
				g.moveCursor(slot)
				return
			}
		}
	}
}

// moveCursor puts the cursor on a slot, and turns to its page.
func (g *game) moveCursor(slot int) {
	g.slot = slot
	if page := slot / g.tray.perPage; page != g.tray.page {
		g.tray.page = page
		g.picked = none
		g.Invalidate()
	}
}

// seek moves the cursor to the next piece from a slot, going by step.
func (g *game) seek(from, step int) {
	for i := range g.pieces() {
		if slot := (from + i*step + 2*g.pieces()) % g.pieces(); g.holds(slot) {
			g.moveCursor(slot)
			return
		}
	}
}

func (g *game) Undo(actions int) bool {
	past, ok := g.history.Pop(actions)
	if !ok {
		return false
	}
	for slot := range g.pieces() {
		if home, back := past.Piece(slot); back && !g.holds(slot) {
			g.toSlot[slot] = flight{g.At(home), g.Clock.Animate(returnTime)}
			g.slot = slot
		}
	}
	g.jigsaw = past
	g.Invalidate()
	g.moveCursor(g.slot)
	return true
}

// Hint is for the piece that is picked, or else the one under the cursor.
func (g *game) Hint() (board.Hint, bool) {
	slot := g.hintedSlot()
	home, ok := g.jigsaw.Piece(slot)
	if !ok {
		return board.Hint{}, false
	}
	hint := board.Hint{Piece: home, From: g.tray.piece(slot), To: g.At(home), MovesLeft: g.jigsaw.Left()}
	switch {
	case g.tall:
		hint.Arrow = art.ArrowUp
	case ui.Middle(hint.To).X < ui.Middle(hint.From).X:
		hint.Arrow = art.ArrowLeft
	default:
		hint.Arrow = art.ArrowRight
	}
	return hint, true
}

func (g *game) hintedSlot() int {
	if g.picked != none {
		return g.picked
	}
	return g.slot
}

func (g *game) PlayHint() {
	slot := g.hintedSlot()
	g.LetGo()
	home, _ := g.jigsaw.Piece(slot)
	g.drop(slot, g.tray.piece(slot), home)
	g.toCell[home].Motion = g.Clock.Animate(returnTime)
}
