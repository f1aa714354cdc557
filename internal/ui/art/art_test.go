package art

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

func TestEveryIconHasInkAndAMargin(t *testing.T) {
	shapes := NewShapes()
	for icon := NoIcon + 1; icon < icons; icon++ {
		mask := shapes.Icon(icon, 48).Pixels().(*image.Alpha)
		ink := 0
		for i, a := range mask.Pix {
			if a > 0 && !image.Pt(i%48, i/48).In(mask.Rect.Inset(1)) {
				t.Fatalf("icon %d touches its edge", icon)
			}
			ink += int(a)
		}
		if ink < 255*100 {
			t.Errorf("icon %d is nearly blank", icon)
		}
	}
}
