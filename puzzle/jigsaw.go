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

// Jigsaw is a position of the placing puzzle: a tray with a slot for each
// piece, and a board. Like a Board, it is a value.
type Jigsaw struct {
	size Size
	tray [maxCells]uint8 // each slot's piece as its home cell plus one, or 0
}

// DealJigsaw returns an empty board and a tray that is not in order.
func DealJigsaw(size Size, rng *rand.Rand) Jigsaw {
	ordered := Jigsaw{size: size, tray: Solved(size).tiles}
	ordered.tray[size.Cells()-1] = uint8(size.Cells())
	j := ordered
	for j == ordered {
		rng.Shuffle(size.Cells(), func(a, b int) { j.tray[a], j.tray[b] = j.tray[b], j.tray[a] })
	}
	return j
}

// Size returns the board's shape.
func (j Jigsaw) Size() Size { return j.size }

// Piece returns the home cell of the piece in a slot, or false if the slot is empty.
func (j Jigsaw) Piece(slot int) (home int, ok bool) { return int(j.tray[slot]) - 1, j.tray[slot] != 0 }

// Filled reports whether a cell has its piece.
func (j Jigsaw) Filled(cell int) bool { return j.slotOf(cell) < 0 }

// Left returns how many pieces are still in the tray.
func (j Jigsaw) Left() (pieces int) {
	for _, piece := range j.tray {
		if piece != 0 {
			pieces++
		}
	}
	return pieces
}

// Place moves a slot's piece to a cell if it belongs there, or looks as if it
// does. The look-alike and the cell's own piece then change places unseen, so
// the finished picture is the true one.
func (j Jigsaw) Place(slot, cell int, like Likeness) (Jigsaw, bool) {
	home, ok := j.Piece(slot)
	if !ok || cell < 0 || cell >= j.size.Cells() || j.Filled(cell) || !like.Alike(home, cell) {
		return j, false
	}
	j.tray[j.slotOf(cell)] = j.tray[slot]
	j.tray[slot] = 0
	return j, true
}

func (j Jigsaw) slotOf(home int) int {
	for slot, piece := range j.tray {
		if int(piece) == home+1 {
			return slot
		}
	}
	return -1
}
