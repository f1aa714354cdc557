// Package place is the tile game, in which tiles are taken from a tray and put in their cells.
package place

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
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

type board struct {
	game.Services
	tiles.Set // on the board
	picture   exhibit.Picture

	tiles   puzzle.Tiles
	history game.History[puzzle.Tiles]
	isEasy  bool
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
func New(s game.Services, deal game.Deal) game.Board {
	return &board{
		Services: s, picture: deal.Picture, tiles: puzzle.DealTiles(deal.Size, deal.Rand),
		isEasy: deal.Level == puzzle.Easy, picked: none,
	}
}

func (b *board) pieces() int  { return b.tiles.Size().Cells() }
func (b *board) Moves() int   { return b.pieces() - b.tiles.Left() }
func (b *board) Solved() bool { return b.tiles.Left() == 0 }
func (b *board) Fewest() int  { return 0 }
func (b *board) Plan()        {}

func (b *board) Progress() float64 { return float64(b.Moves()) / float64(b.pieces()) }

func (b *board) Locked(at image.Point) bool { return at.In(b.Bounds()) && b.tiles.Filled(b.Find(at)) }

func (b *board) holds(slot int) bool {
	_, ok := b.tiles.Piece(slot)
	return ok
}

// drop tries a slot's piece, now drawn at from, in each of some cells. It glides to the first that takes it, or back.
func (b *board) drop(slot int, from image.Rectangle, cells ...int) {
	if b.picked == slot {
		b.picked = none
	}
	home, _ := b.tiles.Piece(slot)
	for _, cell := range cells {
		if next, ok := b.tiles.Place(slot, cell, b.Likeness()); ok {
			b.history.Push(b.tiles)
			b.tiles = next
			b.toCell[cell] = flight{from, b.Clock.Animate(game.GlideTime)}
			b.settleTray()
			b.tellDrop(home, true)
			return
		}
	}
	b.toSlot[slot] = flight{from, b.Clock.Animate(returnTime)}
	if len(cells) > 0 {
		b.tellDrop(home, false)
	}
}

// settleTray keeps the cursor, and so the page, on a piece.
func (b *board) settleTray() {
	first, end := b.tray.slots(b.pieces())
	for _, span := range [...][2]int{{b.slot, end}, {first, end}, {end, b.pieces()}, {0, first}} {
		for slot := span[0]; slot < span[1]; slot++ {
			if b.holds(slot) {
				b.moveCursor(slot)
				return
			}
		}
	}
}

// moveCursor puts the cursor on a slot, and turns to its page.
func (b *board) moveCursor(slot int) {
	b.slot = slot
	if page := slot / b.tray.perPage; page != b.tray.page {
		b.tray.page = page
		b.picked = none
		b.Invalidate()
	}
}

// seek moves the cursor to the next piece from a slot, going by step.
func (b *board) seek(from, step int) {
	for i := range b.pieces() {
		if slot := (from + i*step + 2*b.pieces()) % b.pieces(); b.holds(slot) {
			b.moveCursor(slot)
			return
		}
	}
}

func (b *board) Undo(actions int) bool {
	past, ok := b.history.Pop(actions)
	if !ok {
		return false
	}
	for slot := range b.pieces() {
		if home, back := past.Piece(slot); back && !b.holds(slot) {
			b.toSlot[slot] = flight{b.At(home), b.Clock.Animate(returnTime)}
			b.slot = slot
		}
	}
	b.tiles = past
	b.Invalidate()
	b.moveCursor(b.slot)
	return true
}

// Hint is for the piece that is picked, or else the one under the cursor.
func (b *board) Hint() (game.Hint, bool) {
	slot := b.hintedSlot()
	home, ok := b.tiles.Piece(slot)
	if !ok {
		return game.Hint{}, false
	}
	hint := game.Hint{Piece: home, From: b.tray.piece(slot), To: b.At(home), MovesLeft: b.tiles.Left()}
	switch {
	case b.tall:
		hint.Arrow = art.ArrowUp
	case ui.Middle(hint.To).X < ui.Middle(hint.From).X:
		hint.Arrow = art.ArrowLeft
	default:
		hint.Arrow = art.ArrowRight
	}
	return hint, true
}

func (b *board) hintedSlot() int {
	if b.picked != none {
		return b.picked
	}
	return b.slot
}

func (b *board) PlayHint() {
	slot := b.hintedSlot()
	b.LetGo()
	home, _ := b.tiles.Piece(slot)
	b.drop(slot, b.tray.piece(slot), home)
	b.toCell[home].Motion = b.Clock.Animate(returnTime)
}
