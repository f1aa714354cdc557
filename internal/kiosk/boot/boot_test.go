package boot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder) }

func TestSetUpIsOfferedForTenMinutesUntilTheKioskIsInUse(t *testing.T) {
	data := t.TempDir()
	for _, c := range []struct {
		boot         string
		isInUse      bool
		uptime, left int // in minutes
	}{
		{"a", true, 60, 10}, {"a", true, 64, 6}, {"a", true, 71, 0}, {"b", true, 1, 10}, {"c", true, 1, 10}, {"d", true, 1, 0},
		{"e", false, 1, 10}, {"e", false, 12, 0}, {"f", false, 1, 10}, {"g", true, 1, 0},
	} {
		if got := SetUpLeft(data, c.boot, time.Duration(c.uptime)*time.Minute, c.isInUse); got.Minutes() != float64(c.left) {
			t.Errorf("%+v: %v left", c, got)
		}
	}
	if SetUpLeft(filepath.Join(data, "unwritable"), "a", 0, false) != 0 {
		t.Error("offered though it cannot be counted")
	}
}

func newCard(t *testing.T) (c Card, put func(name, content string)) {
	t.Helper()
	c = Card{t.TempDir(), stafftest.New(t, "", staff.Options{}).Service}
	return c, func(name, content string) {
		path := filepath.Join(c.Dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheCardsSettingsApplyOnce(t *testing.T) {
	c, put := newCard(t)
	put("puzzle-kiosk.toml", "\ufeffrotate = 90\r\nlevle = 1\r\n[buttons]\r\nenabled = true\r\npin = 0123\r\n")
	applied, err := c.PickUpSettings(t.Context())
	if now := c.Service.Settings(); !applied || now.Rotate != 90 || !now.Buttons.Enabled || !c.Service.Access.CheckPIN("0123") {
		t.Errorf("applied is %v, giving %+v", applied, now)
	}
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("the mistake gave %v", err)
	}

	_ = c.Service.SetSettings(t.Context(), map[string]string{"rotate": "180"})
	if applied, err := c.PickUpSettings(t.Context()); applied || err != nil || c.Service.Settings().Rotate != 180 {
		t.Errorf("the next boot undid a change by staff: %v", err)
	}

	data := c.Service.Settings().Data
	for _, boot := range []string{"a", "b", "c"} {
		SetUpLeft(data, boot, 0, true)
	}
	put("puzzle-kiosk.toml", `pin = ""`)
	if _, err := c.PickUpSettings(t.Context()); err != nil || c.Service.Access.HasPIN() || SetUpLeft(data, "d", 0, true) == 0 {
		t.Errorf("a forgotten PIN was not reset: %v", err)
	}
}

func TestTheCardsPicturesAreAddedOnce(t *testing.T) {
	c, put := newCard(t)
	for i, name := range []string{"cat.jpg", "bee.jpg"} {
		picture, _ := fs.ReadFile(assets.Pictures, "pictures/"+name)
		put("puzzle-kiosk/"+name, string(picture))
		for _, want := range []bool{true, false} {
			if applied, err := c.PickUpPictures(t.Context()); applied != want || err != nil || len(c.Service.Exhibit.Pictures()) != i+1 {
				t.Errorf("with %s: applied is %v, error %v, exhibit %+v", name, applied, err, c.Service.Exhibit.Pictures())
			}
		}
	}
}

func TestAMistakeDoesNotGiveThePINAway(t *testing.T) {
	c, put := newCard(t)
	put("puzzle-kiosk.toml", "pin 2468\npin = \"13579\n")
	if _, err := c.PickUpSettings(t.Context()); err == nil || strings.Contains(err.Error(), "2468") || strings.Contains(err.Error(), "13579") {
		t.Errorf("the error is %v", err)
	}
}
