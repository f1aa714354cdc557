package exhibit

import (
	"image"
	"strings"
	"testing"
)

func TestParseCrop(t *testing.T) {
	for text, want := range map[string]string{
		"Center": "centre", "WHOLE": "whole", "10 5 60 80": "10 5 60 80", "10%, 5%, 60%, 80%": "10 5 60 80",
		"0,5  1.25 50 50": "0.5 1.25 50 50", "33.4 0 66.7 100": "33.4 0 66.6 100",
	} {
		if crop, err := ParseCrop(text); err != nil || crop.String() != want {
			t.Errorf("%q is %v (%v), want %s", text, crop, err, want)
		}
	}
	for text, want := range map[string]string{
		"lfet": `did you mean "left"`, "10,5,60,80": "four percentages", "10 5 60": "four percentages", "1 1 NaN 5": "four percentages",
		"0 0 800 600": "four percentages", "50 0 60 10": "runs off", "0 0 0.5 0.5": "too small",
	} {
		if _, err := ParseCrop(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestARectangleIsInPercentOfThePicture(t *testing.T) {
	crop, _ := ParseCrop("25 10 50 40")
	picture := image.Rect(0, 0, 800, 500)
	if got, want := crop.Part(picture, crop.Shape(picture.Size())), image.Rect(200, 50, 600, 250); got != want {
		t.Errorf("the part is %v, want %v", got, want)
	}
	if got, want := crop.Part(picture, image.Pt(1, 1)), image.Rect(300, 50, 500, 250); got != want {
		t.Errorf("its square is %v, want %v", got, want)
	}
	speck, _ := ParseCrop("99 99 1 1")
	if got := speck.Part(image.Rect(0, 0, 8, 8), image.Pt(1, 1)); got != image.Rect(7, 7, 8, 8) {
		t.Errorf("a part smaller than a pixel is %v", got)
	}
}

func FuzzCropAndPercent(f *testing.F) {
	f.Add("10%, 5,5 60 80", uint16(4000), uint16(3))
	f.Add("１２,５ %", uint16(0), uint16(0))
	f.Add("Bottom", uint16(100), uint16(700))
	f.Fuzz(func(t *testing.T, text string, right, bottom uint16) {
		if crop, err := ParseCrop(text); err == nil {
			if again, err := ParseCrop(crop.String()); again != crop {
				t.Errorf("%v is read back as %v (%v)", crop, again, err)
			}
			picture := image.Rect(0, 0, int(right)+1, int(bottom)+1)
			if part := crop.Part(picture, crop.Shape(picture.Size())); part.Empty() || !part.In(picture) {
				t.Errorf("%v takes %v of %v", crop, part, picture)
			}
		}
		if p, err := ParsePercent(text); err == nil {
			if again, err := ParsePercent(p.String()); again != p {
				t.Errorf("%v is read back as %v (%v)", p, again, err)
			}
		}
	})
}
