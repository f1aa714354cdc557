// Package puzzle holds the rules of the sliding puzzle and the tile game: boards, legal moves, dealing and solving.
// It has no clock, no files and no randomness but what it is handed.
package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

// Each side of a board has between MinSide and MaxSide cells.
const (
	MinSide = 2
	MaxSide = 6

	maxCells = MaxSide * MaxSide
)

// Size is the shape of a board. Its cells are numbered from 0 along the rows.
type Size struct{ Cols, Rows int }

// ParseSize reads columns by rows, as in "4x3".
func ParseSize(text string) (Size, error) {
	left, right, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x").Replace(text), "x")
	cols, colsErr := strconv.Atoi(strings.TrimSpace(left))
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(right))
	if colsErr != nil || rowsErr != nil {
		return Size{}, fmt.Errorf("%q is not columns by rows, such as 3x3", text)
	}
	size := Size{cols, rows}
	if err := size.check(); err != nil {
		return Size{}, err
	}
	return size, nil
}

func (s Size) check() error {
	if min(s.Cols, s.Rows) < MinSide || max(s.Cols, s.Rows) > MaxSide {
		return fmt.Errorf("the size is %v, but each side must be %d to %d", s, MinSide, MaxSide)
	}
	return nil
}

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Cols, s.Rows) }

// Cells returns how many cells the board has.
func (s Size) Cells() int { return s.Cols * s.Rows }

// Step returns the cell next to the given one, or false at the board's edge.
func (s Size) Step(cell int, d Direction) (int, bool) {
	dx, dy := d.Delta()
	col, row := cell%s.Cols+dx, cell/s.Cols+dy
	if col < 0 || col >= s.Cols || row < 0 || row >= s.Rows {
		return cell, false
	}
	return row*s.Cols + col, true
}

// distance counts the steps between two cells.
func (s Size) distance(a, b int) int {
	dx, dy := a%s.Cols-b%s.Cols, a/s.Cols-b/s.Cols
	return max(dx, -dx) + max(dy, -dy)
}
