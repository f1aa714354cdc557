package picture

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
)

func (s *rig) check() {
	s.Helper()
	s.must(s.Check(s.Context(), func(exhibit.Backlog, string) {}))
}

func TestAnEarlierCacheIsRebuiltWhileVisitorsPlay(t *testing.T) {
	s := newRig(t)
	data := filepath.Dir(s.dir)
	s.put("blurred.jpg", plain(t, 240, 240))
	s.put("refused.jpg", plain(t, 50, 50))
	pictures := s.folder.Read().Pictures
	blurred, refused := string(pictures[0].ID), string(pictures[1].ID)
	old := filepath.Join(data, "cache", "pictures-v1")
	s.must(errors.Join(
		os.RemoveAll(s.cache.dir),
		os.Mkdir(old, 0o755),
		os.WriteFile(filepath.Join(old, blurred+"-1080-56x56.jpg"), plain(t, 56, 56), 0o644),
		os.WriteFile(filepath.Join(old, blurred+"-1080-56x56.small.jpg"), plain(t, 56, 56), 0o644),
		os.WriteFile(filepath.Join(old, refused+".refused"), []byte("it is damaged"), 0o644)))

	s = rigAt(t, data, s.dir)
	s.decoders = decoder.NewPool(1) // so that they are ready in order
	RemoveOldCaches(data)
	if _, err := os.Stat(old); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the old cache is still there: %v", err)
	}
	s.start()
	if before := s.await("blurred.jpg 120x120, refused.jpg 50x50"); !slices.Equal(before, []string{"blurred.jpg 120x120"}) {
		t.Errorf("during the rebuild, visitors had %q", before)
	}
}

func TestAScrollIsPaintedFromItsSquares(t *testing.T) {
	s := newRig(t)
	s.SetSide(120)
	s.put("a.jpg", photo(t, 4800, 120, color.Gray{0}, color.Gray{255}))
	upload, err := s.Decode(t.Context(), filepath.Join(s.dir, "a.jpg"))
	s.must(err)
	upload.CacheAs(s.folder.Read().Pictures[0].ID)
	s.refresh()
	s.Sweep(noneSaved)
	entry := s.State().Entries[0]
	if entry.Size != image.Pt(720, 18) || entry.TooSmall != nil {
		t.Errorf("the scroll is %v, and too small: %v", entry.Size, entry.TooSmall)
	}
	for crop, want := range map[exhibit.Crop][2]bool{exhibit.Left: {}, exhibit.Centre: {false, true}, exhibit.Top: {false, true}, exhibit.Right: {true, true}} {
		view := exhibit.View{Key: entry.Key, Crop: crop, Size: image.Pt(120, 120)}
		m := s.NewPainter().Render(t.Context(), view).Image.Pixels().(*image.NRGBA)
		// The two sides of the middle line are blurred together unless every pixel was kept.
		left, right := m.NRGBAAt(59, 60).G, m.NRGBAAt(60, 60).G
		if got := [2]bool{left > 30, right > 225}; got != want {
			t.Errorf("crop %v is %d and %d in the middle", crop, left, right)
		}
	}
	preview, err := s.Preview(t.Context(), exhibit.View{Key: entry.Key, Crop: exhibit.Whole, Within: true, Size: image.Pt(400, 400)})
	if err != nil || preview.Bounds().Size() != image.Pt(400, 10) {
		t.Errorf("the preview is not the whole scroll: %v", err)
	}
}

func TestPicturesTooSmallForTheScreen(t *testing.T) {
	s := newRig(t)
	s.put("a.jpg", plain(t, 800, 539))
	s.put("b.jpg", plain(t, 540, 800))
	s.put("c.jpg", plain(t, 2000, 200))
	s.put("d.jpg", plain(t, 2000, 200))
	s.put("captions.csv", []byte("file,crop\na.jpg,\nb.jpg,\nc.jpg,\nd.jpg,whole\n"))
	s.check()
	tooSmall := func() (all []exhibit.Shortfall) {
		for _, entry := range s.State().Entries {
			if entry.TooSmall != nil {
				all = append(all, *entry.TooSmall)
			}
		}
		return all
	}
	want := []exhibit.Shortfall{{Pixels: 539, Least: 540, Sharp: 1080}, {Pixels: 200, Least: 540, Sharp: 1080}}
	if got := tooSmall(); !slices.Equal(got, want) || s.State().Playable != 4 {
		t.Errorf("with no screen, %d are playable and too small are %v", s.State().Playable, got)
	}
	s.start()
	s.SetSide(480)
	want = []exhibit.Shortfall{{Pixels: 200, Least: 240, Sharp: 480}}
	s.until("a smaller screen to need less", func() bool { return slices.Equal(tooSmall(), want) })
}

func TestASavedExhibitsPicturesStayPrepared(t *testing.T) {
	s := newRig(t)
	s.put("saved.jpg", plain(t, 40, 40))
	s.put("gone.jpg", plain(t, 50, 50))
	s.check()
	saved := s.folder.Read().Picture("saved.jpg").ID
	unfinished := filepath.Join(s.cache.dir, ".half.jpg123")
	s.must(errors.Join(os.RemoveAll(s.dir), os.WriteFile(unfinished, nil, 0o644)))
	s.put("new.jpg", plain(t, 60, 60))
	s.refresh()
	s.timing.grace = 0
	s.Sweep(func() map[exhibit.FileID]bool { return map[exhibit.FileID]bool{saved: true} })
	if ready := s.cache.list().ready; len(ready) != 1 || ready[saved].id != saved || files.Exists(unfinished) {
		t.Errorf("the cache has %v", ready)
	}
}
