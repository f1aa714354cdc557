package raster

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"puzzlekiosk/internal/exhibit"
)

func TestScaleAgreesWithALibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		side := func() int { return 1 + rng.IntN(1<<rng.IntN(8)) }
		picture := image.NewNRGBA(image.Rectangle{Max: image.Pt(side(), side())}.Add(image.Pt(3, 5)))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(96 + rng.IntN(96)) // the library clips between its passes
		}
		size := image.Pt(side(), side())
		crop := []exhibit.Crop{exhibit.Centre, exhibit.Left, exhibit.Right, exhibit.Top, exhibit.Bottom, exhibit.Whole}[rng.IntN(6)]
		got := Scale(picture, crop, size)
		want := imaging.Resize(picture.SubImage(crop.Part(picture.Rect, size)), size.X, size.Y, imaging.CatmullRom)
		for i, w := range want.Pix {
			if g := got.Pix[i]; max(g, w)-min(g, w) > 4 {
				t.Fatalf("%v to %v: byte %d is %d, want %d", picture.Rect, size, i, g, w)
			}
		}
	}
}
