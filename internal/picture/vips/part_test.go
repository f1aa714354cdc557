package vips

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"github.com/disintegration/imaging"
)

var hundred = image.Pt(100, 100)

func TestAPartIsTheSameAsInTheWholeAnyWayUp(t *testing.T) {
	stored := image.NewNRGBA(image.Rect(0, 0, 768, 512))
	for y := range 512 {
		for x := range 768 {
			stored.SetNRGBA(x, y, color.NRGBA{uint8(x / 3), uint8(y / 2), 128, 255})
		}
	}
	plain := encoded(t, stored, asJPEG)
	for orientation := 1; orientation <= 8; orientation++ {
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			t.Parallel()
			path := saved(t, "a", oriented(plain, orientation))
			whole := decoded(t, path).Whole
			// The first is cut from a strip of columns, and the second from a shrunk copy.
			for _, rect := range []image.Rectangle{image.Rect(4, 40, 20, 56), image.Rect(16, 2, 64, 50)} {
				part := decodedPart(t, path, rect, whole.Rect.Size())
				soft := imaging.Resize(whole.SubImage(rect), 2, 2, imaging.Box)
				want := [4]color.NRGBA{soft.NRGBAAt(0, 0), soft.NRGBAAt(1, 0), soft.NRGBAAt(0, 1), soft.NRGBAAt(1, 1)}
				expectQuarters(t, part, part.Rect.Size(), want, 6)
				if size := part.Rect.Size(); shortSide(size) < 63 || max(size.X, size.Y) > 65 {
					t.Errorf("the size is %v, want 64 give or take rounding", size)
				}
			}
		})
	}
}

func TestAPartHasDetailThatTheWholeLacks(t *testing.T) {
	picture := imaging.Paste(imaging.New(640, 640, color.White), striped(64, 64), image.Pt(512, 576))
	for _, ending := range []string{".jpg[Q=95]", ".png", ".tif[tile,pyramid,tile-width=16,tile-height=16]", ".jp2[lossless]"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			part := decodedPart(t, saved(t, "a", converted(t, picture, ending, "copy")), image.Rect(80, 90, 90, 100), hundred)
			expectSharpStripes(t, part)
		})
	}
}

func TestAPartHasTheGroundAndTonesOfTheWhole(t *testing.T) {
	white := color.NRGBA{255, 255, 255, 255}
	cutOut := image.NewNRGBA(image.Rect(0, 0, 192, 128))
	draw.Draw(cutOut, image.Rect(96, 8, 184, 120), image.White, image.Point{}, draw.Src)
	for name, data := range map[string][]byte{
		"a white object": encoded(t, cutOut, png.Encode),
		"HDR":            asHDRPNG(t, hdrCard([4]color.NRGBA{white, white, white, white}, [4]float64{1, 1, 2, 8}, transferPQ), transferPQ),
	} {
		path := saved(t, "a", data)
		part := decodedPart(t, path, image.Rect(0, 0, 25, 25), hundred)
		if got, want := part.RGBAAt(8, 8), decoded(t, path).Whole.RGBAAt(4, 4); got != want {
			t.Errorf("%s: the part is %v where the whole is %v", name, got, want)
		}
	}
}
