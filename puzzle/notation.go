package puzzle

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ParseBoard reads rows of numbers with slashes between them and 0 for the gap,
// as in "1 2 3/4 5 6/7 8 0". The board it returns may be unsolvable.
func ParseBoard(text string) (Board, error) {
	var b Board
	var words []string
	for row := range strings.SplitSeq(text, "/") {
		cells := strings.FieldsFunc(row, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		b.size.Rows++
		if b.size.Rows == 1 {
			b.size.Cols = len(cells)
		} else if len(cells) != b.size.Cols {
			return Board{}, fmt.Errorf("row %d has %d cells, but row 1 has %d", b.size.Rows, len(cells), b.size.Cols)
		}
		words = append(words, cells...)
	}
	if b.size.Rows == 1 {
		return Board{}, errors.New(`a board is rows with "/" between them, such as "1 2 3/4 5 6/7 8 0"`)
	}
	if err := b.size.check(); err != nil {
		return Board{}, err
	}
	var seen [maxCells]bool
	for cell, word := range words {
		tile, err := strconv.ParseUint(word, 10, 8)
		switch {
		case err != nil || int(tile) >= len(words):
			return Board{}, fmt.Errorf("%q is not a number from 0 to %d", word, len(words)-1)
		case seen[tile]:
			return Board{}, fmt.Errorf("%d appears twice", tile)
		case tile == Gap:
			b.gap = cell
		}
		seen[tile] = true
		b.tiles[cell] = uint8(tile)
	}
	return b, nil
}

// String returns the board as ParseBoard reads it.
func (b Board) String() string {
	var text []byte
	for cell := range b.size.Cells() {
		if cell%b.size.Cols != 0 {
			text = append(text, ' ')
		} else if cell != 0 {
			text = append(text, '/')
		}
		text = strconv.AppendInt(text, int64(b.tiles[cell]), 10)
	}
	return string(text)
}
