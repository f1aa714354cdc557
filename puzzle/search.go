package puzzle

import "math"

// search is iterative-deepening A*. Its estimate, which never overshoots, is
// the tiles' distances from home plus two moves for each tile that must leave
// its own row or column to let another pass (a linear conflict).
type search struct {
	board     Board
	budget    int64 // positions left to look at
	weight    int   // multiplies the estimate: above 1 it finds a solution sooner, but not the shortest
	path      Path
	bound     int // the cost that this round may not pass
	nextBound int // the least cost seen past the bound

	col, row  [maxCells]int8               // of each cell
	source    [maxCells][directions]int8   // the cell whose tile travels into this gap, or -1
	lines     [2 * MaxSide]line            // the rows, then the columns
	conflicts [2 * MaxSide]int             // the conflictCost of each line
	place     [2 * MaxSide][maxCells]uint8 // where in a line each tile belongs, from 1; 0 if elsewhere
}

// line is a row or a column.
type line struct{ first, stride, length int }

func (l line) cell(n int) int { return l.first + n*l.stride }

func newSearch(b Board, budget int64) *search {
	s := &search{board: b, budget: budget, weight: 1, path: make(Path, 0, 64)}
	size := b.size
	for cell := range size.Cells() {
		col, row := cell%size.Cols, cell/size.Cols
		s.col[cell], s.row[cell] = int8(col), int8(row)
		s.lines[row] = line{row * size.Cols, 1, size.Cols}
		s.lines[MaxSide+col] = line{col, size.Cols, size.Rows}
		if tile := cell + 1; tile < size.Cells() {
			s.place[row][tile] = uint8(col + 1)
			s.place[MaxSide+col][tile] = uint8(row + 1)
		}
		for d := range Direction(directions) {
			s.source[cell][d] = -1
			if from, ok := size.Step(cell, d.Opposite()); ok {
				s.source[cell][d] = int8(from)
			}
		}
	}
	return s
}

// run returns a solution that costs at most limit, if it finds one within the budget.
func (s *search) run(limit int) (Path, bool) {
	estimate := 0
	for cell := range s.board.size.Cells() {
		if tile := s.board.Tile(cell); tile != Gap {
			estimate += s.board.size.distance(cell, tile-1)
		}
	}
	for i := range s.lines {
		s.conflicts[i] = s.conflictCost(i)
		estimate += s.conflicts[i]
	}
	for s.bound = s.weight * estimate; s.bound <= limit && s.budget > 0; s.bound = s.nextBound {
		s.nextBound = math.MaxInt
		if s.visit(s.board.gap, estimate, directions) {
			return s.path, true
		}
	}
	return nil, false
}

// visit extends the path from the present position, never by the move undo.
func (s *search) visit(gap, estimate int, undo Direction) bool {
	if cost := len(s.path) + s.weight*estimate; cost > s.bound {
		s.nextBound = min(s.nextBound, cost)
		return false
	}
	if estimate == 0 {
		return true
	}
	tiles := &s.board.tiles
	for d := range Direction(directions) {
		from := int(s.source[gap][d])
		if from < 0 || d == undo || s.budget <= 0 {
			continue
		}
		s.budget--
		tile := tiles[from]
		tiles[gap], tiles[from] = tile, Gap

		// A vertical move can change the conflicts only of the tile's home row, and a horizontal one of its home column.
		axis := &s.row
		firstLine := 0
		if d >= Left {
			axis = &s.col
			firstLine = MaxSide
		}
		home := axis[tile-1]
		homeLine := firstLine + int(home)
		was, is := axis[from]-home, axis[gap]-home // the tile's offset from that line
		before := s.conflicts[homeLine]
		if was == 0 || is == 0 {
			s.conflicts[homeLine] = s.conflictCost(homeLine)
		}
		change := int(max(is, -is)-max(was, -was)) + s.conflicts[homeLine] - before

		s.path = append(s.path, d)
		if s.visit(from, estimate+change, d.Opposite()) {
			return true
		}
		s.path = s.path[:len(s.path)-1]
		s.conflicts[homeLine] = before
		tiles[gap], tiles[from] = Gap, tile
	}
	return false
}

// conflictCost returns the moves lost to tiles that are in their own line but out of
// order. The longest rising series may stay, and the others step out and back.
func (s *search) conflictCost(i int) int {
	l := s.lines[i]
	place := &s.place[i]
	// Patience sorting: ends has a bit for the least end of a rising series of each length.
	var ends uint
	out := 0
	for n := range l.length {
		p := place[s.board.tiles[l.cell(n)]]
		if p == 0 {
			continue
		}
		above := ends >> p << p
		if above != 0 {
			ends &^= above & -above // p replaces the least end above it
			out++
		}
		ends |= 1 << p
	}
	return 2 * out
}
