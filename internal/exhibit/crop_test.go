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
