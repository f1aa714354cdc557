package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/puzzle"
)

func TestAnObjectOnAPlainGroundHasLookAlikes(t *testing.T) {
	// A photographer's backdrop: slightly graded and grainy.
	photo := image.NewGray(image.Rect(0, 0, 300, 300))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(225 + i/300/25 + rng.IntN(9))
	}
	draw.Draw(photo, image.Rect(110, 110, 190, 230), image.NewUniform(color.Gray{60}), image.Point{}, draw.Src)
	draw.Draw(photo, image.Rect(20, 250, 70, 252), image.Black, image.Point{}, draw.Src) // a thin scale bar

	like := Render(photo, exhibit.View{Size: image.Pt(300, 300), Grid: puzzle.Size{Cols: 3, Rows: 3}}).Likeness
	for piece, want := range []bool{true, true, true, true, false, true, false, false, true} {
		if like.Alike(0, piece) != want {
			t.Errorf("piece %d like the corner: %v", piece, !want)
		}
	}
}
