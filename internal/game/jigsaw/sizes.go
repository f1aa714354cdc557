package jigsaw

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// HasRoom reports whether a stage has room for the fewest pieces to lie round their frame.
func HasRoom(m ui.Metrics) bool {
	area, _ := divide(m)
	_, fits := tightest(m, area, image.Pt(1, 1), puzzle.Size{Cols: puzzle.MinSide, Rows: puzzle.MinSide})
	return fits
}

// Fit returns the grid of nearly square pieces that comes closest to a number of them, among those that
// a stage has room for. With no number the level decides, and has more pieces than the one before if there is any such grid.
func Fit(m ui.Metrics, picture exhibit.Picture, wanted puzzle.Cut, level puzzle.Level) puzzle.Size {
	const easyPieces, hardPieces = 9, 160
	area, _ := divide(m)
	shape := game.Shape(m, picture)
	fitting := slices.DeleteFunc(grids(shape), func(size puzzle.Size) bool {
		_, fits := tightest(m, area, shape, size)
		return !fits
	})
	if wanted.Pieces > 0 {
		return closest(fitting, shape, float64(wanted.Pieces))
	}
	// below returns the grids that have fewer pieces than one, or else that one.
	below := func(size puzzle.Size) []puzzle.Size {
		fewer := slices.DeleteFunc(slices.Clone(fitting), func(other puzzle.Size) bool { return other.Cells() >= size.Cells() })
		if len(fewer) == 0 {
			return []puzzle.Size{size}
		}
		return fewer
	}
	hard := closest(fitting, shape, hardPieces)
	highestNormal := closest(below(hard), shape, float64(hard.Cells()))
	easy := closest(roomiest(area, m.Stage.Size(), shape, below(highestNormal)), shape, easyPieces)
	between := slices.DeleteFunc(below(hard), func(size puzzle.Size) bool { return size.Cells() <= easy.Cells() })
	normal := closest(append(between, highestNormal), shape, math.Sqrt(float64(easy.Cells()*hard.Cells())))
	return [...]puzzle.Size{puzzle.Easy: easy, puzzle.Normal: normal, puzzle.Hard: hard}[level]
}

// stretch is 0 for square pieces.
func stretch(shape image.Point, size puzzle.Size) float64 {
	return math.Abs(math.Log(float64(size.Cols*shape.Y) / float64(size.Rows*shape.X)))
}

// grids returns those that cut a shape into nearly square pieces.
func grids(shape image.Point) (all []puzzle.Size) {
	const longestCell = 1.36 // times its short side
	for rows := puzzle.MinSide; rows*puzzle.MinSide <= puzzle.MostPieces; rows++ {
		square := float64(rows*shape.X) / float64(shape.Y)
		for _, cols := range [...]float64{math.Floor(square), math.Floor(square) + 1} {
			size := puzzle.Size{Cols: max(puzzle.MinSide, int(cols)), Rows: rows}
			if stretch(shape, size) <= math.Log(longestCell) && size.Cells() <= puzzle.MostPieces {
				all = append(all, size)
			}
		}
	}
	return slices.Compact(all)
}

// closest is the smallest of all grids if it is given none.
func closest(sizes []puzzle.Size, shape image.Point, pieces float64) puzzle.Size {
	if len(sizes) == 0 {
		return puzzle.Size{Cols: puzzle.MinSide, Rows: puzzle.MinSide}
	}
	cost := func(size puzzle.Size) float64 {
		return math.Abs(math.Log(float64(size.Cells())/pieces)) + stretch(shape, size)/4
	}
	return slices.MinFunc(sizes, func(a, b puzzle.Size) int { return cmp.Compare(cost(a), cost(b)) })
}

// roomiest returns those easy grids whose frame can have a quarter of the stage with the largest waiting pieces, or all if none can.
func roomiest(area image.Rectangle, stage, shape image.Point, sizes []puzzle.Size) []puzzle.Size {
	const fewest, most = 6, 12
	room := func(size puzzle.Size) float64 {
		if size.Cells() < fewest || size.Cells() > most {
			return 0
		}
		p, _ := quarter(area, stage, shape, size)
		return min(p.pitch, .85)
	}
	best := 0.0
	for _, size := range sizes {
		best = max(best, room(size))
	}
	return slices.DeleteFunc(slices.Clone(sizes), func(size puzzle.Size) bool { return room(size) < best })
}
