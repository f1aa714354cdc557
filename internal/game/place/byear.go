package place

import (
	"fmt"

	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/ui"
)

// addSpokenBoard says how to play, and makes each piece and cell a control for an exploring finger.
func (g *game) addSpokenBoard(page *ui.Page) {
	size := g.jigsaw.Size()
	g.Narrate(page, "pieces_left", lang.Values{"N": g.jigsaw.Left()})
	g.Narrate(page, "place_goal", lang.Values{"Rows": size.Rows, "Columns": size.Cols})
	if g.UsingKeys() {
		g.Narrate(page, "place_by_arrows", nil)
		page.Tell(page.Passage(g.nameCursor(), ""))
	} else {
		g.Narrate(page, "place_by_touch", nil)
	}
	first, end := g.tray.slots(g.pieces())
	for slot := first; slot < end; slot++ {
		if g.holds(slot) {
			pick := ui.Control{ID: fmt.Sprint(g.Name, " slot ", slot), Word: g.namePiece("piece_n", slot), Look: ui.Bare, Do: func() { g.pick(slot) }}
			page.Add(pick, page.Flip(g.tray.At(slot)))
		}
	}
	for cell := range g.pieces() {
		page.Add(ui.Control{ID: fmt.Sprint(g.Name, " cell ", cell), Word: g.nameCell(cell), Look: ui.Bare, Do: func() { g.put(cell) }}, page.Flip(g.At(cell)))
	}
}

func (g *game) namePiece(message string, slot int) string {
	home, _ := g.jigsaw.Piece(slot)
	return g.Say(message, lang.Values{"N": home + 1})
}

func (g *game) nameCell(cell int) string {
	values := board.PlaceOf(cell, g.jigsaw.Size())
	values["N"] = cell + 1
	if g.jigsaw.Filled(cell) {
		return g.Say("filled_cell", values)
	}
	return g.Say("empty_cell", values)
}

// nameCursor names what the arrows are on.
func (g *game) nameCursor() string {
	if g.picked != none {
		return g.nameCell(g.cell)
	}
	return g.namePiece("piece_n", g.slot)
}

func (g *game) tellCursor() {
	if g.ByEar() && g.UsingKeys() && !g.Solved() {
		g.Tell(g.nameCursor())
		g.Invalidate()
	}
}

func (g *game) pick(slot int) {
	g.slot = slot
	g.picked = slot
	if g.ByEar() {
		g.Tell(g.namePiece("piece_taken", slot))
	}
}

func (g *game) put(cell int) {
	if g.picked == none {
		g.Tell(g.Say("take_a_piece", nil))
	} else {
		g.tryPicked(g.tray.piece(g.picked), cell)
	}
}

// tellDrop says what has become of the piece that belongs in a cell.
func (g *game) tellDrop(home int, placed bool) {
	switch {
	case !g.ByEar():
	case !placed:
		g.Tell(g.Say("piece_returned", lang.Values{"N": home + 1}))
	case g.Solved():
		g.Tell(g.Say("piece_placed", lang.Values{"N": home + 1}))
	default:
		g.Tell(g.Say("piece_placed", lang.Values{"N": home + 1}), g.Say("pieces_left", lang.Values{"N": g.jigsaw.Left()}))
	}
}

func (g *game) TellHint() {
	home, _ := g.jigsaw.Piece(g.hintedSlot())
	g.Tell(g.Say("hint_is", nil), g.namePiece("piece_n", g.hintedSlot()), g.nameCell(home))
}
