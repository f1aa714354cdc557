package place

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
)

// addSpokenBoard says how to play, and makes each piece and cell a control for an exploring finger.
func (b *board) addSpokenBoard(page *ui.Page) {
	size := b.tiles.Size()
	b.Narrate(page, "pieces_left", visitor.Values{"N": b.tiles.Left()})
	b.Narrate(page, "place_goal", visitor.Values{"Rows": size.Rows, "Columns": size.Cols})
	if b.UsingKeys() {
		b.Narrate(page, "place_by_arrows", nil)
		page.Tell(page.Passage(b.nameCursor(), ""))
	} else {
		b.Narrate(page, "place_by_touch", nil)
	}
	first, end := b.tray.slots(b.pieces())
	for slot := first; slot < end; slot++ {
		if b.holds(slot) {
			pick := ui.Control{ID: fmt.Sprint(b.Name, " slot ", slot), Word: b.namePiece("piece_n", slot), Look: ui.Bare, Do: func() { b.pick(slot) }}
			page.Add(pick, page.Flip(b.tray.At(slot)))
		}
	}
	for cell := range b.pieces() {
		page.Add(ui.Control{ID: fmt.Sprint(b.Name, " cell ", cell), Word: b.nameCell(cell), Look: ui.Bare, Do: func() { b.put(cell) }}, page.Flip(b.At(cell)))
	}
}

func (b *board) namePiece(message string, slot int) string {
	home, _ := b.tiles.Piece(slot)
	return b.Say(message, visitor.Values{"N": home + 1})
}

func (b *board) nameCell(cell int) string {
	values := game.PlaceOf(cell, b.tiles.Size())
	values["N"] = cell + 1
	if b.tiles.Filled(cell) {
		return b.Say("filled_cell", values)
	}
	return b.Say("empty_cell", values)
}

// nameCursor names what the arrows are on.
func (b *board) nameCursor() string {
	if b.picked != none {
		return b.nameCell(b.cell)
	}
	return b.namePiece("piece_n", b.slot)
}

func (b *board) tellCursor() {
	if b.ByEar() && b.UsingKeys() && !b.Solved() {
		b.Tell(b.nameCursor())
		b.Invalidate()
	}
}

func (b *board) pick(slot int) {
	b.slot = slot
	b.picked = slot
	if b.ByEar() {
		b.Tell(b.namePiece("piece_taken", slot))
	}
}

func (b *board) put(cell int) {
	if b.picked == none {
		b.Tell(b.Say("take_a_piece", nil))
	} else {
		b.tryPicked(b.tray.piece(b.picked), cell)
	}
}

// tellDrop says what has become of the piece that belongs in a cell.
func (b *board) tellDrop(home int, placed bool) {
	switch {
	case !b.ByEar():
	case !placed:
		b.Tell(b.Say("piece_returned", visitor.Values{"N": home + 1}))
	case b.Solved():
		b.Tell(b.Say("piece_placed", visitor.Values{"N": home + 1}))
	default:
		b.Tell(b.Say("piece_placed", visitor.Values{"N": home + 1}))
		b.TellFinds()
		b.Tell(b.Say("pieces_left", visitor.Values{"N": b.tiles.Left()}))
	}
}

func (b *board) TellBoard() {
	size := b.tiles.Size()
	for row := range size.Rows {
		var names []string
		for cell := row * size.Cols; cell < (row+1)*size.Cols; cell++ {
			name := b.Say("gap", nil)
			if b.tiles.Filled(cell) {
				name = strconv.Itoa(cell + 1)
			}
			names = append(names, name)
		}
		b.Tell(b.Say("row_is", visitor.Values{"Row": row + 1, "Tiles": strings.Join(names, ", ")}))
	}
}

func (b *board) TellHint() {
	home, _ := b.tiles.Piece(b.hintedSlot())
	b.Tell(b.Say("hint_is", nil), b.namePiece("piece_n", b.hintedSlot()), b.nameCell(home))
}
