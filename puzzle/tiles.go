package puzzle

import "math/rand/v2"

// Likeness says which pieces of a picture cannot be told apart. The zero value says that none are.
type Likeness struct {
	family [maxCells]uint8 // 0 for a piece that is like no other
}

// Join makes two pieces alike, and with them all that either is like. Pieces are named by their home cells.
func (l *Likeness) Join(a, b int) {
	if l.family[a] == 0 {
		l.family[a] = uint8(a + 1)
	}
	old := l.family[b]
	for piece, family := range l.family {
		if piece == b || old != 0 && family == old {
			l.family[piece] = l.family[a]
		}
	}
}

// Alike reports whether two pieces look the same. A piece looks like itself.
func (l Likeness) Alike(a, b int) bool {
	return a == b || l.family[a] != 0 && l.family[a] == l.family[b]
}

// Any reports whether any two pieces look the same.
func (l Likeness) Any() bool { return l != Likeness{} }

// LooksSolved reports whether a board seems finished to someone who goes by the picture.
func (l Likeness) LooksSolved(b Board) bool {
	for cell := range b.size.Cells() - 1 {
		if tile := b.Tile(cell); tile == Gap || !l.Alike(tile-1, cell) {
			return false
		}
	}
	return true
}

// Tiles is a position of the tile game: a tray with a slot for each
// piece, and a board. Like a Board, it is a value.
type Tiles struct {
	size Size
	tray [maxCells]uint8 // each slot's piece as its home cell plus one, or 0
}

// DealTiles returns an empty board and a tray that is not in order.
func DealTiles(size Size, rng *rand.Rand) Tiles {
	ordered := Tiles{size: size, tray: Solved(size).tiles}
	ordered.tray[size.Cells()-1] = uint8(size.Cells())
	t := ordered
	for t == ordered {
		rng.Shuffle(size.Cells(), func(a, b int) { t.tray[a], t.tray[b] = t.tray[b], t.tray[a] })
	}
	return t
}

// Size returns the board's shape.
func (t Tiles) Size() Size { return t.size }

// Piece returns the home cell of the piece in a slot, or false if the slot is empty.
func (t Tiles) Piece(slot int) (home int, ok bool) { return int(t.tray[slot]) - 1, t.tray[slot] != 0 }

// Filled reports whether a cell has its piece.
func (t Tiles) Filled(cell int) bool { return t.slotOf(cell) < 0 }

// Left returns how many pieces are still in the tray.
func (t Tiles) Left() (pieces int) {
	for _, piece := range t.tray {
		if piece != 0 {
			pieces++
		}
	}
	return pieces
}

// Place moves a slot's piece to a cell if it belongs there, or looks as if it
// does. The look-alike and the cell's own piece then change places unseen, so
// the finished picture is the true one.
func (t Tiles) Place(slot, cell int, like Likeness) (Tiles, bool) {
	home, ok := t.Piece(slot)
	if !ok || cell < 0 || cell >= t.size.Cells() || t.Filled(cell) || !like.Alike(home, cell) {
		return t, false
	}
	t.tray[t.slotOf(cell)] = t.tray[slot]
	t.tray[slot] = 0
	return t, true
}

func (t Tiles) slotOf(home int) int {
	for slot, piece := range t.tray {
		if int(piece) == home+1 {
			return slot
		}
	}
	return -1
}
