package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

// pinstripes is 1200 pixels square. Its left half has stripes too fine for a copy of 120, and its right half is black.
func pinstripes(t *testing.T) []byte {
	t.Helper()
	m := image.NewGray(image.Rect(0, 0, 1200, 1200))
	for y := range 1200 {
		for x := range 600 {
			m.SetGray(x, y, color.Gray{uint8(x / 2 % 2 * 255)})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func (s *rig) crop(text string) exhibit.Crop {
	s.Helper()
	crop, err := exhibit.ParseCrop(text)
	s.must(err)
	return crop
}

func (s *rig) partFiles() []string {
	return slices.DeleteFunc(s.cache.list().names, func(name string) bool { return !strings.Contains(name, partPrefix) })
}

// levels returns the darkest and lightest in a view of the first picture.
func (s *rig) levels(crop string) (darkest, lightest uint8) {
	s.Helper()
	view := exhibit.View{Key: s.State().Entries[0].Key, Crop: s.crop(crop), Size: image.Pt(120, 120)}
	rendering := s.NewPainter().Render(s.Context(), view)
	if rendering.View != view || rendering.Image == nil {
		s.Fatalf("asked for %+v, and got %+v", view, rendering)
	}
	var row []uint8
	for x := 10; x < 110; x++ {
		row = append(row, color.GrayModel.Convert(rendering.Image.Pixels().At(x, 60)).(color.Gray).Y)
	}
	return slices.Min(row), slices.Max(row)
}

func (s *rig) isSharp(crop string) bool {
	s.Helper()
	darkest, lightest := s.levels(crop)
	return lightest-darkest > 200
}

func TestACropIsMadeSharpAndSweptWhenItChanges(t *testing.T) {
	const first, second = "10 10 10 10", "20 85.5 10 10"
	s := newRig(t)
	s.put("a.png", pinstripes(t))
	s.put("captions.csv", []byte("file,crop\na.png,"+first+"\n"))
	s.start()
	s.await("a.png 120x120")
	s.until("the crop to be sharp", func() bool { return s.isSharp(first) })
	if darkest, _ := s.levels(second); s.isSharp(second) || darkest < 64 {
		t.Error("an unsaved crop is not cut from the whole picture")
	}
	if darkest, lightest := s.levels("whole"); darkest > 10 || lightest > 200 {
		t.Errorf("the whole picture runs from %d to %d", darkest, lightest)
	}

	s.put("captions.csv", []byte("file,crop\na.png,"+second+"\n"))
	s.until("the new crop to be sharp", func() bool { return s.isSharp(second) })
	s.refresh()
	s.Sweep(noneSaved)
	if kept := s.partFiles(); len(kept) != 1 {
		t.Errorf("the parts are %q", kept)
	}
	s.must(os.Remove(filepath.Join(s.cache.dir, s.partFiles()[0])))
	s.until("a lost part to be made again", func() bool { return s.isSharp(second) })
	s.stop()

	again := rigAt(t, filepath.Dir(s.dir), s.dir)
	again.check()
	if log := again.logged.String(); strings.Contains(log, "crop ready") || !again.isSharp(second) {
		t.Errorf("a second start did not use the cached part:\n%s", log)
	}
}

func TestTooSmallJudgesTheCrop(t *testing.T) {
	s := newRig(t)
	for _, name := range []string{"a.jpg", "b.jpg"} {
		s.put(name, plain(t, 2400, 2400))
	}
	s.put("c.jpg", plain(t, 800, 800))
	s.put("captions.csv", []byte("file,crop\na.jpg,0 0 25 25\nb.jpg,0 0 100 10\nc.jpg,0 0 50 50\n"))
	s.check()
	for i, want := range []int{0, 240, 400} {
		entry := s.State().Entries[i]
		if got := entry.TooSmall; (got == nil) != (want == 0) || got != nil && (got.Pixels != want || !got.OfCrop) {
			t.Errorf("%s falls short by %+v, want %d pixels", entry.Name, got, want)
		}
	}
}

func TestACropThatCannotBeMadeSharpIsStillPlayed(t *testing.T) {
	s := newRig(t)
	s.put("a.png", pinstripes(t))
	s.check()
	t.Setenv("PATH", "") // so there is no decoder
	s.put("captions.csv", []byte("file,crop\na.png,10 10 10 10\n"))
	s.check()
	entry := s.State().Entries[0]
	if _, lightest := s.levels("10 10 10 10"); !entry.Playable() || entry.TooSmall == nil || lightest < 64 {
		t.Errorf("got %+v", entry)
	}
}

func TestADeletedPictureDoesNotStandInForOneThatIsBeingPrepared(t *testing.T) {
	s := newRig(t)
	s.put("loan.jpg", plain(t, 40, 40))
	s.check()
	s.put("b.jpg", plain(t, 50, 50))
	s.must(os.Remove(filepath.Join(s.dir, "loan.jpg")))
	s.refresh()
	if got := describe(s.State().OnShow); got != "bundled" {
		t.Errorf("visitors see %s", got)
	}
}
