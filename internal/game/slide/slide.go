// Package slide is the sliding puzzle on screen.
package slide

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

const (
	nudgeTime = 260 * time.Millisecond
	nudgeSize = .09 // of a cell
)

type game struct {
	board.Services
	tiles.Set
	picture exhibit.Picture

	state
	dealt   puzzle.Board
	fewest  int // moves that the deal needs, once that is proved
	history board.History[state]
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
func New(s board.Services, deal board.Deal) board.Board { return newGame(s, deal) }

func newGame(s board.Services, deal board.Deal) *game {
	g := &game{Services: s, picture: deal.Picture, glideTime: board.GlideTime}
	g.dealt = puzzle.Deal(deal.Size, deal.Level, deal.Rand)
	g.position = g.dealt
	g.Plan()
	return g
}

func (g *game) Moves() int   { return g.moves }
func (g *game) Solved() bool { return g.position.IsSolved() }

// Locked is never true, as any tile may have to move again.
func (g *game) Locked(image.Point) bool { return false }

// Progress goes by how far the tiles are from their cells, so it falls back when they must go round.
func (g *game) Progress() float64 {
	return max(0, 1-float64(scatter(g.position))/float64(scatter(g.dealt)))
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

func (g *game) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		g.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind == input.Press {
		if g.SteerGap {
			d = d.Opposite()
		}
		g.arrow(d)
	}
}

func (g *game) arrow(d puzzle.Direction) {
	if _, ok := g.position.Move(d); ok {
		g.move(d, 1)
		return
	}
	g.tellRefusal()
	if cell, ok := g.position.Size().Step(g.position.GapCell(), d); ok {
		g.nudge(cell, d) // the tile beside the gap would have to go the other way
	}
}

// move slides tiles into the gap, and sets them gliding from wherever they were drawn.
func (g *game) move(d puzzle.Direction, count int) {
	g.setShift(shift{})
	g.history.Push(g.state)
	before := g.position
	for range count {
		next, _ := g.position.Move(d)
		from := next.GapCell()
		g.glide(g.position.Tile(from), g.offset(from).Sub(step(d)))
		g.plan.advance(g.position, d, next)
		g.position = next
		g.moves++
		g.vacate(from)
	}
	g.tellMove(before, d, count)
	if g.Solved() {
		g.lastTile = g.Clock.After(board.GlideTime, board.SettleTime-board.GlideTime)
	}
}

func (g *game) Undo(actions int) bool {
	before, ok := g.history.Pop(actions)
	if !ok {
		return false
	}
	var drawn [len(g.motions)]input.Point
	for cell := range g.position.Size().Cells() {
		drawn[g.position.Tile(cell)] = g.cellPoint(cell).Add(g.offset(cell))
	}
	g.state = before
	g.Invalidate()
	for cell := range g.position.Size().Cells() {
		tile := g.position.Tile(cell)
		g.glide(tile, drawn[tile].Sub(g.cellPoint(cell)))
	}
	return true
}

func (g *game) cellPoint(cell int) input.Point {
	cols := g.position.Size().Cols
	return ui.Exact(image.Pt(cell%cols, cell/cols))
}

func (g *game) glide(tile int, from input.Point) {
	g.motions[tile] = tileMotion{from: from, glide: g.Clock.Animate(g.glideTime)}
}

func (g *game) nudge(cell int, d puzzle.Direction) {
	t := &g.motions[g.position.Tile(cell)]
	t.way = step(d).Mul(nudgeSize)
	t.nudge = g.Clock.Start(nudgeTime)
}

// setShift lets the tiles of the last shift spring back, if it was another line.
func (g *game) setShift(next shift) {
	if old := g.shift; old.cell != next.cell || old.count != next.count {
		for i, cell := 0, old.cell; i < old.count; i++ {
			g.glide(g.position.Tile(cell), g.offset(cell))
			cell, _ = g.position.Size().Step(cell, old.way)
		}
	}
	g.shift = next
}

func (g *game) shifted(cell int) bool {
	way, count := g.position.Push(cell)
	return count > 0 && count <= g.shift.count && way == g.shift.way
}

// offset returns how far from its cell the tile there is drawn, in cells.
func (g *game) offset(cell int) input.Point {
	t, now := g.motions[g.position.Tile(cell)], g.Clock.Now
	offset := t.from.Mul(1 - t.glide.Out(now)).Add(t.way.Mul(t.nudge.Shake(now)))
	if g.shifted(cell) {
		offset = offset.Add(step(g.shift.way).Mul(g.shift.cells))
	}
	return offset
}

func (g *game) rect(cell int) image.Rectangle {
	offset := g.offset(cell)
	return g.At(cell).Add(input.Point{X: offset.X * float64(g.Cell.X), Y: offset.Y * float64(g.Cell.Y)}.Pixel())
}

// Draw puts the tiles that are being pushed above the others, on a shadow.
func (g *game) Draw(s *scene.Scene) {
	if !g.Solved() {
		g.DrawGap(s, g.position.GapCell())
	}
	g.drawTiles(s, false)
	for cell := range g.position.Size().Cells() {
		if g.shifted(cell) {
			g.Kit.Shadow(s, g.rect(cell), 1)
		}
	}
	g.drawTiles(s, true)
	if gap := g.position.GapCell(); g.Solved() {
		g.DrawPiece(s, gap, g.At(gap), g.lastTile.Smooth(g.Clock.Now))
	}
}

func (g *game) drawTiles(s *scene.Scene, shifted bool) {
	solved := g.Solved()
	for cell := range g.position.Size().Cells() {
		tile := g.position.Tile(cell)
		if tile == puzzle.Gap || g.shifted(cell) != shifted {
			continue
		}
		g.DrawPiece(s, tile-1, g.rect(cell), 1)
		if !solved {
			g.DrawNumber(s, tile-1, g.rect(cell))
		}
	}
}

func step(d puzzle.Direction) input.Point { return ui.Exact(image.Pt(d.Delta())) }
