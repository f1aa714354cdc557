package game

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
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

// place is the placing puzzle on screen.
type place struct {
	app     *App
	jigsaw  puzzle.Jigsaw
	history []puzzle.Jigsaw
	faint   bool // the picture shows through the empty board

	set   tileset // on the board
	small tileset // at the tray's size
	tray  tray
	model *scene.Image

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

func newPlace(a *App, size puzzle.Size, level puzzle.Level) board {
	return &place{app: a, jigsaw: puzzle.DealJigsaw(size, a.rng), faint: level == puzzle.Easy, picked: none}
}

func (g *place) pieces() *tileset { return &g.set }
func (g *place) cells() int       { return g.jigsaw.Size().Cells() }
func (g *place) moves() int       { return g.cells() - g.jigsaw.Left() }
func (g *place) solved() bool     { return g.jigsaw.Left() == 0 }
func (g *place) fewest() int      { return 0 }
func (g *place) think()           {}

func (g *place) holds(slot int) bool {
	_, ok := g.jigsaw.Piece(slot)
	return ok
}

// drop tries a slot's piece, now drawn at from, in each of some cells. It glides to the first that takes it, or back.
func (g *place) drop(slot int, from image.Rectangle, cells ...int) {
	if g.picked == slot {
		g.picked = none
	}
	for _, cell := range cells {
		if next, ok := g.jigsaw.Place(slot, cell, g.set.sheet.Likeness); ok {
			g.history, g.jigsaw = remember(g.history, g.jigsaw), next
			g.toCell[cell] = flight{from, g.app.flourish(glideTime)}
			g.settleTray()
			return
		}
	}
	g.toSlot[slot] = flight{from, g.app.flourish(returnTime)}
}

// settleTray keeps the cursor, and so the page, on a piece.
func (g *place) settleTray() {
	first, end := g.tray.slots(g.cells())
	for _, span := range [...][2]int{{g.slot, end}, {first, end}, {end, g.cells()}, {0, first}} {
		for slot := span[0]; slot < span[1]; slot++ {
			if g.holds(slot) {
				g.point(slot)
				return
			}
		}
	}
}

// point puts the cursor on a slot, and turns to its page.
func (g *place) point(slot int) {
	g.slot = slot
	if page := slot / g.tray.perPage; page != g.tray.page {
		g.tray.page, g.picked, g.app.stale = page, none, true
	}
}

// seek moves the cursor to the next piece from a slot, going by step.
func (g *place) seek(from, step int) {
	for i := range g.cells() {
		if slot := (from + i*step + 2*g.cells()) % g.cells(); g.holds(slot) {
			g.point(slot)
			return
		}
	}
}

func (g *place) undo(actions int) bool {
	past, history, ok := recall(g.history, actions)
	if !ok {
		return false
	}
	for slot := range g.cells() {
		if home, back := past.Piece(slot); back && !g.holds(slot) {
			g.toSlot[slot] = flight{g.set.At(home), g.app.flourish(returnTime)}
			g.slot = slot
		}
	}
	g.jigsaw, g.history, g.app.stale = past, history, true
	g.point(g.slot)
	return true
}

// advise picks the piece that is in hand, or else the one under the cursor.
func (g *place) advise() (advice, bool) {
	slot := g.advised()
	home, ok := g.jigsaw.Piece(slot)
	if !ok {
		return advice{}, false
	}
	from, to, arrow := g.tray.piece(slot), g.set.At(home), art.ArrowUp
	if way := ui.Middle(to).Sub(ui.Middle(from)); !g.app.kit.Tall() && way.X < 0 {
		arrow = art.ArrowLeft
	} else if !g.app.kit.Tall() {
		arrow = art.ArrowRight
	}
	return advice{piece: home, from: from, to: to, arrow: arrow, left: g.jigsaw.Left()}, true
}

func (g *place) advised() int {
	if g.picked != none {
		return g.picked
	}
	return g.slot
}

func (g *place) follow() {
	slot := g.advised()
	g.letGo()
	home, _ := g.jigsaw.Piece(slot)
	g.drop(slot, g.tray.piece(slot), home)
	g.toCell[home].Motion = g.app.flourish(returnTime)
}

func (g *place) draw(s *scene.Scene) {
	k, now := &g.app.kit, g.app.clock.Now
	if g.faint && !g.solved() {
		ui.Put(s, g.model, g.set.Bounds(), ui.Fade(ui.White, .26))
	}
	for cell := range g.cells() {
		if !g.jigsaw.Filled(cell) {
			k.Outline(s, g.set.At(cell).Inset(g.set.seam/2), g.set.radius, k.Line, k.Edge)
			g.set.number(s, k, cell, g.set.At(cell))
		} else if g.toCell[cell].End() <= now {
			g.set.draw(s, cell, g.set.At(cell), 1)
		}
	}
	for i := range g.fingers {
		if f := &g.fingers[i]; f.carrying() {
			g.light(s, g.target(f))
		}
	}
	g.drawTray(s)
	for i := range g.cells() {
		if f := g.toCell[i]; f.End() > now && g.jigsaw.Filled(i) {
			g.set.draw(s, i, f.rect(g.set.At(i), now), 1)
		}
		if home, ok := g.jigsaw.Piece(i); ok && g.toSlot[i].End() > now && !g.carried(i) {
			g.set.draw(s, home, g.toSlot[i].rect(g.tray.piece(i), now), 1)
		}
	}
	g.drawCursor(s)
	for i := range g.fingers {
		if f := &g.fingers[i]; f.carrying() {
			g.drawLifted(s, f.slot, g.carriedRect(f))
		}
	}
}

func (g *place) drawTray(s *scene.Scene) {
	k := &g.app.kit
	first, end := g.tray.slots(g.cells())
	for slot := first; slot < end; slot++ {
		home, ok := g.jigsaw.Piece(slot)
		if !ok || g.carried(slot) || g.toSlot[slot].End() > g.app.clock.Now {
			continue
		}
		r, opacity := g.tray.piece(slot), 1.0
		if slot == g.picked && g.app.hands.UsingKeys() {
			opacity = .25 // it is hovering over the board
		}
		g.small.draw(s, home, r, opacity)
		g.set.number(s, k, home, r)
		if slot == g.picked {
			k.Outline(s, r.Inset(-2*k.Line), g.small.radius+2*k.Line, 3*k.Line+1, k.Accent)
		}
	}
}

func (g *place) drawCursor(s *scene.Scene) {
	k := &g.app.kit
	switch {
	case !g.app.hands.UsingKeys() || g.solved():
	case g.picked == none:
		k.Ring(s, g.tray.piece(g.slot), g.small.radius, art.NoIcon)
	default:
		g.light(s, g.cell)
		g.drawLifted(s, g.picked, g.hovering())
		k.Ring(s, g.set.At(g.cell), g.set.radius, art.NoIcon)
	}
}

// hovering returns where a piece that the arrows carry is drawn.
func (g *place) hovering() image.Rectangle {
	return ui.Centred(g.set.At(g.cell), g.set.Cell.Mul(5).Div(6))
}

// light shows the cell that a piece is over. It does not give away whether it is the right one.
func (g *place) light(s *scene.Scene, cell int) {
	if k := &g.app.kit; cell != none && !g.jigsaw.Filled(cell) {
		k.Box(s, g.set.At(cell), g.set.radius, ui.Fade(k.Accent, .3))
		k.Outline(s, g.set.At(cell), g.set.radius, 2*k.Line+1, k.Accent)
	}
}

func (g *place) drawLifted(s *scene.Scene, slot int, r image.Rectangle) {
	home, _ := g.jigsaw.Piece(slot)
	g.app.kit.Shadow(s, r, 1)
	g.set.draw(s, home, r, 1)
	g.set.number(s, &g.app.kit, home, r)
}
