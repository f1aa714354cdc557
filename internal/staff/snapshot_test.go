package staff_test

import (
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestTheBrandingFontFollowsItsFile(t *testing.T) {
	k := stafftest.New(t, "", staff.Options{})
	expectProblem := func(want string) {
		t.Helper()
		if s := k.Snapshot(); s.Font != nil || s.FontErr == nil || !strings.Contains(s.FontErr.Error(), want) {
			t.Errorf("the error is %v, want %q", s.FontErr, want)
		}
	}
	write := func(data []byte) staff.Snapshot {
		k.Put("house.ttf", data)
		k.Refresh()
		return k.Snapshot()
	}
	k.Put(settings.ExhibitFile, []byte(`look.font = "house.ttf"`))
	k.Refresh()
	expectProblem("house.ttf cannot be used, so headings are in serif: there is no such file")

	first := write(goitalic.TTF)
	k.Set("look.title", "Birds")
	if first.Font == nil || first.FontErr != nil || k.Snapshot().Font != first.Font {
		t.Errorf("the font is not loaded just once: %v", first.FontErr)
	}
	if second := write(gobold.TTF); second.Font == nil || second.Font == first.Font {
		t.Errorf("a new file is not loaded: %v", second.FontErr)
	}
	write(gobold.TTF[:1000])
	expectProblem("damaged")

	k.Set("look.font", "sans")
	if s := k.Snapshot(); s.Font != nil || s.FontErr != nil {
		t.Errorf("a built-in font has the error %v", s.FontErr)
	}
}
