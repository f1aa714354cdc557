package staff_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/puzzle"
)

// skyline is a plain sky over two rows of tiles that all differ.
func skyline() []byte {
	rng := rand.New(rand.NewPCG(1, 1))
	blocks := rng.Perm(12 * 12)
	picture := image.NewGray(image.Rect(0, 0, 120, 120))
	for y := range 120 {
		for x := range 120 {
			level := 200
			if y >= 42 {
				level = blocks[y/10*12+x/10]
			}
			picture.SetGray(x, y, color.Gray{uint8(level)})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // it fails only if the writer does
	return file.Bytes()
}

func TestTilesNameThoseThatAreBlankOrAlike(t *testing.T) {
	r := run(t, map[string][]byte{"a.png": skyline()})
	r.awaitOnShow("a.png")
	for crop, want := range map[string]string{
		"centre":      "[Tiles 1, 2 and 3 are nearly blank. Tiles 1, 2 and 3 look alike.]",
		"0 40 100 60": "[]",
		"0 70 100 30": "[This is too long and narrow for a puzzle, so only its middle is used.]",
	} {
		picture := r.Exhibit.Pictures()[0].Picture
		var err error
		picture.Crop, err = exhibit.ParseCrop(crop)
		must(t, err)
		tiles, err := r.Exhibit.Tiles(t.Context(), picture)
		if got := fmt.Sprint(tiles.Warnings()); err != nil || got != want {
			t.Errorf("%s: got %s, %v", crop, got, err)
		}
		if tiles.Shortened && tiles.Part != image.Rect(24, 84, 96, 120) {
			t.Errorf("%s: the board shows %v", crop, tiles.Part)
		}
		if crop == "centre" && !slices.Equal(tiles.Blank, []int{0, 1, 2}) {
			t.Errorf("the blank cells are %v", tiles.Blank)
		}
	}
	if _, err := r.Exhibit.Tiles(t.Context(), exhibit.Picture{Name: "waiting.jpg"}); err == nil {
		t.Error("a picture that is not prepared was judged")
	}
}

func TestTheFirstBoardFollowsTheSettings(t *testing.T) {
	for config, want := range map[string]puzzle.Size{
		"":                                   {Cols: 3, Rows: 3},
		"level = \"hard\"":                   {Cols: 3, Rows: 3},
		"game = \"place\"\nlevel = \"hard\"": {Cols: 5, Rows: 5},
		"size = \"4x3, 5x5\"":                {Cols: 4, Rows: 3},
	} {
		if got := stafftest.New(t, config, staff.Options{}).Exhibit.FirstBoard(picture.Bundled()[0]); got != want {
			t.Errorf("with %q it is %v, want %v", config, got, want)
		}
	}
}
