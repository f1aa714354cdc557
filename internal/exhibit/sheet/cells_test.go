package sheet

import (
	"slices"
	"testing"
)

func TestNamingAPicture(t *testing.T) {
	var pictures []*picture
	for _, name := range []string{"Cafe\u0301.JPG", "x.jpg", "X.jpg", "hall/vase.png", "hall/cup.png", "loft/cup.png", "1975.1.tif", "it's.jpg"} {
		pictures = append(pictures, &picture{name: name})
	}
	x := newIndex("Pictures", ".", pictures)
	for written, want := range map[string][]int{
		"café": {0}, "X.jpg": {2}, "x": {1, 2}, "vase": {3}, `HALL\Vase.png`: {3}, "./hall/cup": {4}, "cup.png": {4, 5}, "1975.1": {6},
		"It’s": {7}, `C:\Users\me\loft\cup.png`: {5}, "pictures/hall/vase.png": {3}, "loft/vase.png": nil, "loft/x.jpg": nil, "": nil,
	} {
		if got := x.find(written); !slices.EqualFunc(got, want, func(p *picture, i int) bool { return p == pictures[i] }) {
			t.Errorf("%q finds %d pictures, want those at %v", written, len(got), want)
		}
	}
}

func TestOrder(t *testing.T) {
	for text, want := range map[string]float64{
		"01": 1, "2.": 2, "2,5": 2.5, "-3.00": -3, "1.00E+03": 1000, "1\u202f200": 1200, "1,200.5": 1200.5, "1.200,5": 1200.5, "１２": 12, "0.125": .125,
		"1,200": Unordered, "NaN": Unordered, "0x10": Unordered, "1e999": Unordered, "2 3": Unordered,
	} {
		if got, err := parseOrder(text); got != want || (err != nil) != (want == Unordered) {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
}
