package player

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"testing"

	"puzzlekiosk/puzzle"
)

var (
	boardArea   = image.Rect(30, 30, 450, 450)
	previewArea = image.Rect(560, 30, 740, 210)
)

// paint draws a board with margins around its tiles. The gap stays empty unless whole.
func paint(shot *image.RGBA, area image.Rectangle, b puzzle.Board, whole bool) {
	size := b.Size()
	w, h := area.Dx()/size.Cols, area.Dy()/size.Rows
	for cell := range size.Cells() {
		tile := b.Tile(cell)
		if tile == puzzle.Gap {
			if !whole {
				continue
			}
			tile = size.Cells()
		}
		at := image.Rect(0, 0, w, h).Add(area.Min).Add(image.Pt(cell%size.Cols*w, cell/size.Cols*h))
		draw.Draw(shot, at.Inset(2), image.NewUniform(palette[tile-1]), image.Point{}, draw.Src)
	}
}

func screenWithPreview(size puzzle.Size) *image.RGBA {
	shot := image.NewRGBA(image.Rect(0, 0, 800, 480))
	paint(shot, previewArea, puzzle.Solved(size), true)
	return shot
}

func TestReadsEveryShape(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for cols := puzzle.MinSide; cols <= puzzle.MaxSide; cols++ {
		for rows := puzzle.MinSide; rows <= puzzle.MaxSide; rows++ {
			size := puzzle.Size{Cols: cols, Rows: rows}
			want, _ := puzzle.Deal(size, puzzle.Hard, rng).Move(puzzle.Down)
			shot := screenWithPreview(size)
			paint(shot, boardArea, want, false)
			if got, err := Read(shot, size); err != nil || got.Board != want || got.Whole {
				t.Errorf("%v: read %+v, %v; want %v with a gap", size, got, err, want)
			}
		}
	}
}

func TestTellsAWinFromThePreview(t *testing.T) {
	size := puzzle.Size{Cols: 3, Rows: 3}
	shot := screenWithPreview(size)
	if got, err := Read(shot, size); err == nil {
		t.Errorf("the preview alone was read as %+v", got)
	}
	paint(shot, boardArea, puzzle.Solved(size), true)
	if got, err := Read(shot, size); err != nil || !got.Whole || !got.Board.IsSolved() {
		t.Errorf("a win was read as %+v, %v", got, err)
	}
}

func TestTellsAGameFromTheInvitation(t *testing.T) {
	size := puzzle.Size{Cols: 3, Rows: 3}
	deal := puzzle.Deal(size, puzzle.Easy, rand.New(rand.NewPCG(1, 2)))
	for shot, game := range map[*image.RGBA]bool{screenWithPreview(size): true, image.NewRGBA(image.Rect(0, 0, 800, 480)): false} {
		paint(shot, boardArea, deal, false)
		if got, err := Read(shot, size); err != nil || (isDeal(got) == nil) != game {
			t.Errorf("read %+v, %v; want a deal: %v", got, err, game)
		}
	}
}

func TestRefusesATileInMotion(t *testing.T) {
	size := puzzle.Size{Cols: 3, Rows: 3}
	shot := screenWithPreview(size)
	paint(shot, boardArea, puzzle.Solved(size), false)
	eighth := image.Rect(170, 310, 310, 450)
	draw.Draw(shot, eighth, image.Black, image.Point{}, draw.Src)
	draw.Draw(shot, eighth.Add(image.Pt(30, 0)).Inset(2), image.NewUniform(palette[7]), image.Point{}, draw.Src)
	if got, err := Read(shot, size); err == nil {
		t.Errorf("read %+v", got)
	}
}
