package staff_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// branded is a kiosk with one picture, a logo and a font.
type branded struct {
	*stafftest.Kiosk
	t *testing.T
}

func newBranded(t *testing.T, config string) branded {
	h := branded{stafftest.New(t, config, staff.Options{}), t}
	h.Put("a.jpg", stafftest.JPEG(60, 60))
	h.must(h.Exhibit.SetLogo(t.Context(), "crest.jpg", bytes.NewReader(stafftest.JPEG(40, 20))))
	h.must(h.Exhibit.SetFont(t.Context(), "House.TTF", bytes.NewReader(goregular.TTF)))
	return h
}

func (h branded) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h branded) has(want ...string) {
	h.t.Helper()
	if got := h.Names(); !slices.Equal(got, want) {
		h.t.Errorf("the pictures are %q, want %q", got, want)
	}
}

func (h branded) hasItsFiles() {
	h.t.Helper()
	logo, _ := os.ReadFile(h.Settings().LogoPath())
	font, _ := os.ReadFile(h.Settings().FontPath())
	if !bytes.Equal(logo, stafftest.JPEG(40, 20)) || !bytes.Equal(font, goregular.TTF) {
		h.t.Errorf("the logo or the font is gone: %+v", h.Settings().Look)
	}
}

func TestASourceWhosePicturesAreAllDamagedIsRefused(t *testing.T) {
	h := newBranded(t, "")
	whole := stafftest.JPEG(600, 600)
	src := fstest.MapFS{"b.jpg": {Data: whole[:len(whole)/2]}, "c.jpg": {Data: []byte("\xff\xd8\xffjunk")}, "d.png": {Data: []byte("\x89PNG\r\n\x1a\njunk")}}
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.AddWithSettings, exhibit.Add} {
		_, err := h.Exhibit.Import(t.Context(), src, staff.ImportRequest{Mode: mode})
		if err == nil || !strings.Contains(err.Error(), "the first is b.jpg: ") || strings.Contains(err.Error(), h.Data) || len(h.Exhibits.List()) > 1 {
			t.Errorf("mode %d: %v", mode, err)
		}
		h.has("a.jpg")
	}
	src["e.jpg"] = &fstest.MapFile{Data: whole}
	_, err := h.Exhibit.Import(t.Context(), src, staff.ImportRequest{Mode: exhibit.Replace})
	h.must(err)
	h.has("b.jpg", "c.jpg", "d.png", "e.jpg")
	h.hasItsFiles()
}

func TestStartFresh(t *testing.T) {
	h, ctx := newBranded(t, "[look]\ntitle_fr = 'Le port'"), t.Context()
	h.must(h.SetSettings(ctx, map[string]string{"look.title": "Harbour", "look.title_de": "Hafen", "idle_seconds": "77"}))
	h.must(errors.Join(h.Exhibits.StartFresh(ctx), h.Exhibits.StartFresh(ctx)))
	h.has()
	h.hasItsFiles()
	if now := h.Settings(); now.Look.Title != "" || len(now.Look.Titles) > 0 || now.Text("idle_seconds") != "77" {
		t.Errorf("the look is %+v", now.Look)
	}

	h.must(h.Exhibit.Undo(ctx))
	h.has("a.jpg")
	if look := h.Settings().Look; look.TitleIn("de") != "Hafen" {
		t.Errorf("after undoing, the look is %+v", look)
	}
}

func TestATitleFromTheKiosksOwnFileStaysCleared(t *testing.T) {
	h := newBranded(t, "[look]\ntitle_fr = 'Le port'")
	for range 2 {
		h.Set("look.title", "Harbour")
		h.must(h.Exhibits.StartFresh(t.Context()))
	}
	var backup bytes.Buffer
	h.must(h.Exhibit.Export(t.Context(), &backup))
	importZip(t, h.Kiosk, &backup, exhibit.Replace)
	if title := h.Settings().Look.TitleIn("fr"); title != "" {
		t.Errorf("the title is %q", title)
	}
}

func TestStaffCanLearnWhatABackupLeavesOut(t *testing.T) {
	h := newBranded(t, "")
	h.Put("loan.pdf", []byte("%PDF"))
	leftOut, err := h.Exhibit.CheckExport(t.Context())
	if err != nil || len(leftOut) != 1 || !strings.HasPrefix(leftOut[0].Error(), "loan.pdf: ") {
		t.Errorf("got %v, %v", leftOut, err)
	}
}

func TestALogoThatIsSetAsideIsHiddenOrInTheTrash(t *testing.T) {
	h := newBranded(t, "")
	h.has("a.jpg")
	h.Set("look.logo", "")
	if all := h.Exhibit.Pictures(); len(all) != 2 || !all[1].Hidden() {
		t.Errorf("the pictures are %+v", all)
	}
	h.Set("look.logo", "crest.jpg")
	h.hasItsFiles()
	h.must(h.Exhibit.RemoveLogo(t.Context()))
	h.has("a.jpg")
	if trash := h.Exhibit.Trash(); len(trash.Pictures) != 1 || h.Settings().Look.Logo != "" {
		t.Errorf("the trash holds %+v", trash)
	}
}

func TestBadLogosAndFontsAreRefused(t *testing.T) {
	h, ctx := newBranded(t, ""), t.Context()
	for about, err := range map[string]error{
		"a damaged logo":         h.Exhibit.SetLogo(ctx, "new.jpg", strings.NewReader("\xff\xd8\xffjunk")),
		"a logo named as a font": h.Exhibit.SetLogo(ctx, "new.ttf", bytes.NewReader(stafftest.JPEG(30, 30))),
		"a web font":             h.Exhibit.SetFont(ctx, "new.woff", bytes.NewReader(goregular.TTF)),
		"half a font":            h.Exhibit.SetFont(ctx, "new.ttf", bytes.NewReader(goregular.TTF[:500])),
		"a padded font":          h.Exhibit.SetFont(ctx, "new.ttf", bytes.NewReader(slices.Concat(goregular.TTF, make([]byte, staff.MaxFont)))),
	} {
		if err == nil || strings.Contains(err.Error(), h.Data) {
			t.Errorf("%s: %v", about, err)
		}
	}
	h.Refresh()
	h.has("a.jpg")
	h.hasItsFiles()
}
