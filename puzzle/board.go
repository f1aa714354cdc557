package puzzle

// Gap stands for the empty cell wherever a tile is expected.
const Gap = 0

// Board is a position of the sliding puzzle. Tile n belongs in cell n-1 and the
// gap in the last cell. Boards are values: copy them and compare them with ==.
type Board struct {
	size  Size
	tiles [maxCells]uint8
	gap   int
}

// Solved returns the finished board. It panics if a side is out of range.
func Solved(size Size) Board {
	if err := size.check(); err != nil {
		panic("puzzle: " + err.Error())
	}
	b := Board{size: size, gap: size.Cells() - 1}
	for cell := range b.gap {
		b.tiles[cell] = uint8(cell + 1)
	}
	return b
}

// Size returns the board's shape.
func (b Board) Size() Size { return b.size }

// Tile returns the tile in a cell, or Gap.
func (b Board) Tile(cell int) int { return int(b.tiles[cell]) }

// GapCell returns the cell that is empty.
func (b Board) GapCell() int { return b.gap }

// IsSolved reports whether every tile is home.
func (b Board) IsSolved() bool { return b == Solved(b.size) }

// Move slides the one tile that can travel d into the gap. If there is no such
// tile it returns the same board and false.
func (b Board) Move(d Direction) (Board, bool) {
	from, ok := b.size.Step(b.gap, d.Opposite())
	if ok {
		b.tiles[b.gap], b.tiles[from] = b.tiles[from], Gap
		b.gap = from
	}
	return b, ok
}

// Push says what pushing the tile in a cell towards the gap would do: which way
// it travels and how many tiles go with it, itself included. That is as many
// calls of Move. The count is 0 for a tile out of line with the gap.
func (b Board) Push(cell int) (d Direction, tiles int) {
	cols := b.size.Cols
	dx, dy := b.gap%cols-cell%cols, b.gap/cols-cell/cols
	switch {
	case dx == 0 && dy < 0:
		return Up, -dy
	case dx == 0 && dy > 0:
		return Down, dy
	case dy == 0 && dx < 0:
		return Left, -dx
	case dy == 0 && dx > 0:
		return Right, dx
	}
	return Up, 0
}

// Solvable reports whether moves can finish the board. They can exactly when the swaps that
// would sort it and the gap's steps from home are both even or both odd: a move changes each by one.
func (b Board) Solvable() bool {
	last := b.size.Cells() - 1
	steps := b.size.distance(b.gap, last)
	swaps := 0
	b.tiles[b.gap] = uint8(last + 1)
	for cell := range last {
		for home := b.Tile(cell) - 1; home != cell; home = b.Tile(cell) - 1 {
			b.tiles[cell], b.tiles[home] = b.tiles[home], b.tiles[cell]
			swaps++
		}
	}
	return swaps%2 == steps%2
}
