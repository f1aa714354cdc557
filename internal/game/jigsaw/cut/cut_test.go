package cut

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// randomCut has cells up to half as long again as they are wide.
func randomCut(seed uint64) (Cut, image.Point) {
	rng := rand.New(rand.NewPCG(seed, 0))
	size := puzzle.Size{Cols: 2 + rng.IntN(7), Rows: 2 + rng.IntN(6)}
	return New(size, rng), image.Pt(30+rng.IntN(16), 30+rng.IntN(16))
}

// windings counts how many times a polygon goes clockwise round a point.
func windings(polygon []input.Point, p input.Point) (turns int) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a.Y > p.Y) == (b.Y > p.Y) || p.X >= a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			continue
		}
		if b.Y > a.Y {
			turns++
		} else {
			turns--
		}
	}
	return turns
}

func TestEveryPointIsInExactlyOnePiece(t *testing.T) {
	for seed := range uint64(60) {
		c, cell := randomCut(seed)
		var outlines [][]input.Point
		var boxes []image.Rectangle
		for piece := range c.size.Cells() {
			outlines = append(outlines, c.Outline(piece, cell))
			boxes = append(boxes, bounds(outlines[piece]))
		}
		rng := rand.New(rand.NewPCG(seed, 1))
		for range 2000 {
			p := input.Point{X: rng.Float64() * float64(c.size.Cols*cell.X), Y: rng.Float64() * float64(c.size.Rows*cell.Y)}
			var inside []int
			for piece, outline := range outlines {
				if !image.Pt(int(p.X), int(p.Y)).In(boxes[piece]) {
					continue
				}
				if turns := windings(outline, p); turns != 0 {
					inside = append(inside, turns)
				}
			}
			if !slices.Equal(inside, []int{1}) {
				t.Fatalf("seed %d: the outlines round %v have windings %v", seed, p, inside)
			}
		}
	}
}

// gradient has a different colour at each pixel.
func gradient(size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			picture.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(y), uint8(x>>8 | y>>8<<4), 0xff})
		}
	}
	return picture
}

// A small limit makes most of these take several sheets.
func TestTheFacesMakeUpThePictureOnce(t *testing.T) {
	const maxImage = 256
	for seed := range uint64(40) {
		c, cell := randomCut(seed)
		picture := gradient(image.Pt(c.size.Cols*cell.X, c.size.Rows*cell.Y))
		pieces := c.Apply(picture, Style{Cell: cell, Line: 1, Ring: 4, MaxImage: maxImage})
		cover := make([]int, len(picture.Pix)/4)
		for piece, face := range pieces.Faces {
			if size := face.Image.Bounds().Size(); max(size.X, size.Y) > maxImage || !face.To.In(picture.Rect) {
				t.Fatalf("seed %d: piece %d is at %v, on a sheet of %v", seed, piece, face.To, size)
			}
			at := func(p image.Point) color.NRGBA {
				p = p.Sub(face.To.Min).Add(face.From.Min)
				return sheetOf(face).NRGBAAt(p.X, p.Y)
			}
			for y := face.To.Min.Y; y < face.To.Max.Y; y++ {
				for x := face.To.Min.X; x < face.To.Max.X; x++ {
					cover[y*picture.Rect.Dx()+x] += int(at(image.Pt(x, y)).A)
				}
			}
			middle := image.Pt(piece%c.size.Cols*cell.X, piece/c.size.Cols*cell.Y).Add(cell.Div(2))
			if got, want := at(middle), picture.NRGBAAt(middle.X, middle.Y); got != want || !pieces.Covers(piece, middle) {
				t.Fatalf("seed %d: the middle of piece %d is %v, want %v", seed, piece, got, want)
			}
		}
		const rounding = 8 // of 255
		if least, most := slices.Min(cover), slices.Max(cover); least < 0xff-rounding || most > 0xff+rounding {
			t.Fatalf("seed %d: pixels are covered from %d to %d, want 255", seed, least, most)
		}
	}
}

func TestEveryInnerEdgeHasAKnobWithinReach(t *testing.T) {
	for seed := range uint64(200) {
		c, cell := randomCut(seed)
		short := float64(min(cell.X, cell.Y))
		for _, e := range slices.Concat(c.tops, c.lefts) {
			line := e.line(cell.X, int(short))
			furthest, turnsBack := 0.0, false
			for i, p := range line[1:] {
				furthest = max(furthest, p.Y*e.side/short)
				turnsBack = turnsBack || p.X < line[i].X // the head is wider than the neck, so it locks
			}
			if furthest < .2 || furthest > KnobReach || !turnsBack {
				t.Fatalf("seed %d: %+v sticks out by %.2f, and locking is %v", seed, e, furthest, turnsBack)
			}
		}
	}
}

func TestEachGameIsCutDifferently(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	size, cell := puzzle.Size{Cols: 2, Rows: 2}, image.Pt(100, 100)
	if slices.Equal(New(size, rng).Outline(0, cell), New(size, rng).Outline(0, cell)) {
		t.Error("two cuts are the same")
	}
}

func TestABlackOrWhitePieceHasARimThatStandsOut(t *testing.T) {
	for _, plain := range []color.NRGBA{ui.Black, ui.White} {
		c, cell := randomCut(1)
		picture := image.NewNRGBA(image.Rect(0, 0, c.size.Cols*cell.X, c.size.Rows*cell.Y))
		draw.Draw(picture, picture.Rect, image.NewUniform(plain), image.Point{}, draw.Src)
		for piece, face := range c.Apply(picture, Style{Cell: cell, Line: 1, Ring: 4, MaxImage: 2048}).Faces {
			rim := 0
			for y := face.From.Min.Y; y < face.From.Max.Y; y++ {
				for x := face.From.Min.X; x < face.From.Max.X; x++ {
					if pixel := color.NRGBAModel.Convert(face.Image.Pixels().At(x, y)).(color.NRGBA); pixel.A > 0xc0 && ui.Contrast(pixel, plain) >= 2.3 {
						rim++
					}
				}
			}
			if rim < 2*(cell.X+cell.Y) {
				t.Errorf("on %v, piece %d has a rim of %d pixels", plain, piece, rim)
			}
		}
	}
}
