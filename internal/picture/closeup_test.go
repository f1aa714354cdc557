package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

// closeups returns each that is offered of the first picture.
func (s *rig) closeups() (all []exhibit.Closeup) {
	s.OpenCloseup(s.Context(), s.State().OnShow[0], func(c exhibit.Closeup) { all = append(all, c) })
	return all
}

// greys returns the middle row of a part of a Closeup, at a width.
func (s *rig) greys(c exhibit.Closeup, part image.Rectangle, width int) (row []uint8) {
	s.Helper()
	pixels, err := c.Render(part, exhibit.Fit(part.Size(), image.Pt(width, 9999)))
	s.must(err)
	for x := range width {
		row = append(row, color.GrayModel.Convert(pixels.At(x, pixels.Rect.Dy()/2)).(color.Gray).Y)
	}
	return row
}

func TestACloseupHasTheOriginalsDetail(t *testing.T) {
	s := newRig(t)
	s.put("a.png", pinstripes(t))
	s.start()
	s.await("a.png 120x120")
	all := s.closeups()
	if len(all) != 2 || all[0].Size() != image.Pt(120, 120) || all[1].Size() != image.Pt(1200, 1200) {
		t.Fatalf("it offered %v", all)
	}
	for x, grey := range s.greys(all[1], image.Rect(200, 200, 700, 600), 500) { // across the edges of tiles
		if want := x < 400 && x/2%2 == 1; grey > 128 != want {
			t.Fatalf("pixel %d is %d", x, grey)
		}
	}
	for _, c := range all {
		if row := s.greys(c, image.Rectangle{Max: c.Size()}, 100); row[25] < 100 || row[25] > 156 || row[75] > 10 {
			t.Errorf("the whole of %v is %v", c.Size(), row)
		}
	}
	if again := s.closeups(); !slices.Equal(again, all[1:]) {
		t.Errorf("the second time it offered %v", again)
	}

	path := filepath.Join(s.cache.dir, s.State().OnShow[0].Key+tilesEnding)
	s.must(os.Truncate(path, 1000))
	if mended := s.closeups(); len(mended) != 2 || mended[1].Size() != image.Pt(1200, 1200) {
		t.Errorf("after damage it offered %v", mended)
	}
}

func TestACloseupIsAtMost4096AndKeepsItsGround(t *testing.T) {
	pale := image.NewNRGBA(image.Rect(0, 0, 5000, 1000))
	for x := range 2500 {
		for y := range 1000 {
			pale.SetNRGBA(x, y, color.NRGBA{250, 250, 250, 255})
		}
	}
	var file bytes.Buffer
	s := newRig(t)
	s.must(png.Encode(&file, pale))
	s.put("a.png", file.Bytes())
	s.start()
	s.await("a.png 600x120")
	all := s.closeups()
	if size := all[len(all)-1].Size(); size.X > closeupSide || size.X < closeupSide-8 {
		t.Errorf("it is %v", size)
	}
	for _, c := range all {
		if row := s.greys(c, image.Rectangle{Max: c.Size()}, 100); row[25] < 240 || row[75] < 60 || row[75] > 68 {
			t.Errorf("%v has the object at %d, on %d", c.Size(), row[25], row[75])
		}
	}
}
