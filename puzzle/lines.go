package puzzle

import (
	"math"
	"slices"
)

// solveByLines solves a board as people do: it finishes the top row or the left
// column, again and again, until what is left is small enough to search.
func solveByLines(b Board) Path {
	s := lineSolver{board: b}
	size := b.size
	left, top := 0, 0
	for (size.Cols-left)*(size.Rows-top) > 9 {
		corner := top*size.Cols + left
		if size.Rows-top >= size.Cols-left {
			s.finishLine(line{first: corner, stride: 1, length: size.Cols - left})
			top++
		} else {
			s.finishLine(line{first: corner, stride: size.Cols, length: size.Rows - top})
			left++
		}
	}
	ending, _ := newSearch(s.remainder(left, top), math.MaxInt64).run(math.MaxInt)
	for _, d := range ending {
		s.move(d)
	}
	return s.path
}

type lineSolver struct {
	board    Board
	path     Path
	finished [maxCells]bool
}

func (s *lineSolver) finishLine(l line) {
	for n := range l.length - 2 {
		s.bringHome(l.cell(n), l.cell(n))
	}
	// The last tile of a line cannot be brought in without disturbing the one before.
	s.bringHome(l.cell(l.length-2), l.cell(l.length-1))
}

// remainder returns the unfinished part, from a column and a row on, as a board of its own.
func (s *lineSolver) remainder(left, top int) Board {
	size := s.board.size
	rest := Board{size: Size{size.Cols - left, size.Rows - top}}
	within := func(cell int) int { return (cell/size.Cols-top)*rest.size.Cols + cell%size.Cols - left }
	for cell := range size.Cells() {
		tile := s.board.Tile(cell)
		if tile == Gap {
			rest.gap = within(cell)
		} else if !s.finished[cell] {
			rest.tiles[within(cell)] = uint8(within(tile-1) + 1)
		}
	}
	return rest
}

// move makes a move. One that undoes the last is taken off the path instead of added.
func (s *lineSolver) move(d Direction) {
	s.board, _ = s.board.Move(d)
	last := len(s.path) - 1
	if last >= 0 && s.path[last] == d.Opposite() {
		s.path = s.path[:last]
	} else {
		s.path = append(s.path, d)
	}
}

// placement is the cells of the gap and two tiles. The other tiles do not matter.
type placement struct{ gap, first, second uint8 }

func (p placement) index() int { return (int(p.second)*maxCells+int(p.first))*maxCells + int(p.gap) }

// after returns the placement once the tile in a cell has moved into the gap.
func (p placement) after(from int) placement {
	if int(p.first) == from {
		p.first = p.gap
	}
	if int(p.second) == from {
		p.second = p.gap
	}
	p.gap = uint8(from)
	return p
}

// bringHome finishes two cells, which may be the same, in the fewest moves that
// disturb no finished cell. It searches breadth first.
func (s *lineSolver) bringHome(first, second int) {
	size := s.board.size
	find := func(home int) uint8 { return uint8(slices.Index(s.board.tiles[:], uint8(home+1))) }
	start := placement{uint8(s.board.gap), find(first), find(second)}

	var cameBy [maxCells * maxCells * maxCells]Direction // plus one, so that 0 is unseen
	cameBy[start.index()] = 1
	var queue []placement
	at := start
	for int(at.first) != first || int(at.second) != second {
		for d := range Direction(directions) {
			from, ok := size.Step(int(at.gap), d.Opposite())
			next := at.after(from)
			if ok && !s.finished[from] && cameBy[next.index()] == 0 {
				cameBy[next.index()] = d + 1
				queue = append(queue, next)
			}
		}
		at = queue[0]
		queue = queue[1:]
	}

	var backwards Path
	for at != start {
		d := cameBy[at.index()] - 1
		backwards = append(backwards, d)
		from, _ := size.Step(int(at.gap), d)
		at = at.after(from)
	}
	for _, d := range slices.Backward(backwards) {
		s.move(d)
	}
	s.finished[first] = true
	s.finished[second] = true
}
