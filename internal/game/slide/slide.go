// Package slide is the sliding puzzle on screen.
package slide

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

const (
	nudgeTime = 260 * time.Millisecond
	nudgeSize = .09 // of a cell
)

type board struct {
	game.Services
	tiles.Set
	picture exhibit.Picture

	state
	dealt   puzzle.Board
	fewest  int // moves that the deal needs, once that is proved
	history game.History[state]
	plan    plan

	glideTime time.Duration
	motions   [puzzle.MaxSide * puzzle.MaxSide]tileMotion // by tile
	fingers   [input.MaxFingers]pusher
	shift     shift
	lastTile  ui.Motion // fills the gap once the rest are home
}

// state is what Undo returns to.
type state struct {
	position puzzle.Board
	moves    int
}

// New deals a game.
func New(s game.Services, deal game.Deal) game.Board { return newGame(s, deal) }

func newGame(s game.Services, deal game.Deal) *board {
	g := &board{Services: s, picture: deal.Picture, glideTime: game.GlideTime}
	g.dealt = puzzle.Deal(deal.Size, deal.Level, deal.Rand)
	g.position = g.dealt
	g.Plan()
	return g
}

func (b *board) Moves() int   { return b.moves }
func (b *board) Solved() bool { return b.position.IsSolved() }

// Locked is never true, as any tile may have to move again.
func (b *board) Locked(image.Point) bool { return false }

// Progress goes by how far the tiles are from their cells, so it falls back when they must go round.
func (b *board) Progress() float64 {
	return max(0, 1-float64(scatter(b.position))/float64(scatter(b.dealt)))
}

func scatter(position puzzle.Board) (steps int) {
	cols := position.Size().Cols
	for cell := range position.Size().Cells() {
		if tile := position.Tile(cell); tile != puzzle.Gap {
			across, down := cell%cols-(tile-1)%cols, cell/cols-(tile-1)/cols
			steps += max(across, -across) + max(down, -down)
		}
	}
	return steps
}

// tileMotion is how a tile catches up with the board. Lengths are in cells, so they outlast a resize.
type tileMotion struct {
	from  input.Point // relative to its cell
	glide ui.Motion
	way   input.Point
	nudge ui.Motion
}

// shift is a line of tiles that a finger has pushed part of the way.
type shift struct {
	cell, count int
	way         puzzle.Direction
	cells       float64
}

func (b *board) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		b.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind == input.Press {
		if b.SteerGap {
			d = d.Opposite()
		}
		b.arrow(d)
	}
}

func (b *board) arrow(d puzzle.Direction) {
	if _, ok := b.position.Move(d); ok {
		b.move(d, 1)
		return
	}
	b.tellRefusal()
	if cell, ok := b.position.Size().Step(b.position.GapCell(), d); ok {
		b.nudge(cell, d) // the tile beside the gap would have to go the other way
	}
}

// move slides tiles into the gap, and sets them gliding from wherever they were drawn.
func (b *board) move(d puzzle.Direction, count int) {
	b.setShift(shift{})
	b.history.Push(b.state)
	before := b.position
	for range count {
		next, _ := b.position.Move(d)
		from := next.GapCell()
		b.glide(b.position.Tile(from), b.offset(from).Sub(step(d)))
		b.plan.advance(b.position, d, next)
		b.position = next
		b.moves++
		b.vacate(from)
	}
	b.tellMove(before, d, count)
	if b.Solved() {
		b.lastTile = b.Clock.After(game.GlideTime, game.SettleTime-game.GlideTime)
	}
}

func (b *board) Undo(actions int) bool {
	before, ok := b.history.Pop(actions)
	if !ok {
		return false
	}
	var drawn [len(b.motions)]input.Point
	for cell := range b.position.Size().Cells() {
		drawn[b.position.Tile(cell)] = b.cellPoint(cell).Add(b.offset(cell))
	}
	b.state = before
	b.Invalidate()
	for cell := range b.position.Size().Cells() {
		tile := b.position.Tile(cell)
		b.glide(tile, drawn[tile].Sub(b.cellPoint(cell)))
	}
	return true
}

func (b *board) cellPoint(cell int) input.Point {
	cols := b.position.Size().Cols
	return ui.Exact(image.Pt(cell%cols, cell/cols))
}

func (b *board) glide(tile int, from input.Point) {
	b.motions[tile] = tileMotion{from: from, glide: b.Clock.Animate(b.glideTime)}
}

func (b *board) nudge(cell int, d puzzle.Direction) {
	t := &b.motions[b.position.Tile(cell)]
	t.way = step(d).Mul(nudgeSize)
	t.nudge = b.Clock.Start(nudgeTime)
}

// setShift lets the tiles of the last shift spring back, if it was another line.
func (b *board) setShift(next shift) {
	if old := b.shift; old.cell != next.cell || old.count != next.count {
		for i, cell := 0, old.cell; i < old.count; i++ {
			b.glide(b.position.Tile(cell), b.offset(cell))
			cell, _ = b.position.Size().Step(cell, old.way)
		}
	}
	b.shift = next
}

func (b *board) shifted(cell int) bool {
	way, count := b.position.Push(cell)
	return count > 0 && count <= b.shift.count && way == b.shift.way
}

// offset returns how far from its cell the tile there is drawn, in cells.
func (b *board) offset(cell int) input.Point {
	t, now := b.motions[b.position.Tile(cell)], b.Clock.Now
	offset := t.from.Mul(1 - t.glide.Out(now)).Add(t.way.Mul(t.nudge.Shake(now)))
	if b.shifted(cell) {
		offset = offset.Add(step(b.shift.way).Mul(b.shift.cells))
	}
	return offset
}

func (b *board) rect(cell int) image.Rectangle {
	offset := b.offset(cell)
	return b.At(cell).Add(input.Point{X: offset.X * float64(b.Cell.X), Y: offset.Y * float64(b.Cell.Y)}.Pixel())
}

// Draw puts the tiles that are being pushed above the others, on a shadow.
func (b *board) Draw(s *scene.Scene) {
	if !b.Solved() {
		b.DrawGap(s, b.position.GapCell())
	}
	b.drawTiles(s, false)
	for cell := range b.position.Size().Cells() {
		if b.shifted(cell) {
			b.Kit.Shadow(s, b.rect(cell), 1)
		}
	}
	b.drawTiles(s, true)
	if gap := b.position.GapCell(); b.Solved() {
		b.DrawPiece(s, gap, b.At(gap), b.lastTile.Smooth(b.Clock.Now))
	}
}

func (b *board) drawTiles(s *scene.Scene, shifted bool) {
	solved := b.Solved()
	for cell := range b.position.Size().Cells() {
		tile := b.position.Tile(cell)
		if tile == puzzle.Gap || b.shifted(cell) != shifted {
			continue
		}
		b.DrawPiece(s, tile-1, b.rect(cell), 1)
		if !solved {
			b.DrawNumber(s, tile-1, b.rect(cell))
		}
	}
}

func step(d puzzle.Direction) input.Point { return ui.Exact(image.Pt(d.Delta())) }
