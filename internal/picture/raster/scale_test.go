package raster

import (
	"image"
	"image/color"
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

func TestScalingQuicklyIsCloseToScalingWell(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 120, 90))
	for i := range 120 * 90 {
		x, y := i%120, i/120
		picture.SetRGBA(x, y, color.RGBA{uint8(2 * x), uint8(255 - 2*y), uint8(x + y), 255})
	}
	part := image.Rect(10, 5, 110, 85)
	for _, size := range []image.Point{{100, 80}, {63, 50}, {125, 100}, {300, 240}} {
		quick, good := ScaleQuickly(RowsOf(picture), part, size), ScaleRows(RowsOf(picture), part, size)
		for i := range good.Pix {
			if off := int(quick.Pix[i]) - int(good.Pix[i]); max(off, -off) > 2 {
				t.Fatalf("at %v, byte %d is %d, want about %d", size, i, quick.Pix[i], good.Pix[i])
			}
		}
	}
}
