package staff_test

import (
	"bytes"
	"errors"
	"io"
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
		_, err := h.Exhibit.Import(t.Context(), src, mode, nil)
		if err == nil || !strings.Contains(err.Error(), "the first is b.jpg: ") || strings.Contains(err.Error(), h.Data) || h.Exhibit.CanUndoImport() {
			t.Errorf("mode %d: %v", mode, err)
		}
		h.has("a.jpg")
	}
	src["e.jpg"] = &fstest.MapFile{Data: whole}
	_, err := h.Exhibit.Import(t.Context(), src, exhibit.Replace, nil)
	h.must(err)
	h.has("b.jpg", "c.jpg", "d.png", "e.jpg")
	h.hasItsFiles()
}

func TestStartFresh(t *testing.T) {
	h, ctx := newBranded(t, "[look]\ntitle_fr = 'Le port'"), t.Context()
	h.must(h.SetSettings(ctx, map[string]string{"look.title": "Harbour", "look.title_de": "Hafen", "idle_seconds": "77"}))
	h.must(h.Exhibit.Backup(ctx, io.Discard))
	h.must(h.Exhibit.SetHidden(ctx, true, "a.jpg"))
	if err := h.Exhibit.StartFresh(ctx); !errors.Is(err, staff.ErrNoBackup) || h.Exhibit.IsBackedUp() {
		t.Fatalf("changed since the backup: %v", err)
	}
	_, err := h.Exhibit.SaveToStick(ctx, staff.Stick{}, nil)
	h.must(err)
	h.must(errors.Join(h.Exhibit.StartFresh(ctx), h.Exhibit.StartFresh(ctx)))
	h.has()
	h.hasItsFiles()
	if now := h.Settings(); now.Look.Title != "" || len(now.Look.Titles) > 0 || now.Text("idle_seconds") != "77" {
		t.Errorf("the look is %+v", now.Look)
	}

	plan, err := h.Exhibit.PlanUndo(ctx)
	if err != nil || !plan.Fresh || plan.WorkSince || !plan.Settings || !slices.Equal(plan.Returned, []string{"a.jpg"}) {
		t.Errorf("the plan is %+v, %v", plan, err)
	}
	h.must(h.Exhibit.UndoImport(ctx, plan.ID))
	h.has("a.jpg")
	plan, err = h.Exhibit.PlanUndo(ctx)
	if err != nil || !plan.Fresh || !plan.Redo || !h.Exhibit.IsBackedUp() || h.Settings().Look.TitleIn("de") != "Hafen" {
		t.Errorf("after undoing, the plan is %+v, %v", plan, err)
	}
}

func TestATitleFromTheKiosksOwnFileStaysCleared(t *testing.T) {
	h := newBranded(t, "[look]\ntitle_fr = 'Le port'")
	for range 2 {
		h.Set("look.title", "Harbour")
		h.must(errors.Join(h.Exhibit.Backup(t.Context(), io.Discard), h.Exhibit.StartFresh(t.Context())))
	}
	var backup bytes.Buffer
	h.must(h.Exhibit.Backup(t.Context(), &backup))
	_, err := h.Exhibit.Restore(t.Context(), &backup, exhibit.Replace)
	if title := h.Settings().Look.TitleIn("fr"); err != nil || title != "" {
		t.Errorf("the title is %q, %v", title, err)
	}
}

func TestStaffCanLearnWhatABackupLeavesOut(t *testing.T) {
	h := newBranded(t, "")
	h.Put("loan.pdf", []byte("%PDF"))
	leftOut, err := h.Exhibit.CheckBackup(t.Context())
	if err != nil || len(leftOut) != 1 || !strings.HasPrefix(leftOut[0].Error(), "loan.pdf: ") || h.Exhibit.IsBackedUp() {
		t.Errorf("got %v, %v", leftOut, err)
	}
}

func TestABackupThatBreaksOffDoesNotCount(t *testing.T) {
	h := newBranded(t, "")
	from, to := io.Pipe()
	h.must(from.Close())
	if err := h.Exhibit.Backup(t.Context(), to); err == nil || h.Exhibit.IsBackedUp() {
		t.Errorf("got %v", err)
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
