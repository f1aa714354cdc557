package screens

import (
	"testing"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
)

func TestStaffChooseTheirLanguageAndKeepTheFocus(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.choose(languageKey, "de")
	r.expectSetting(languageKey, "de")
	r.expect(staff.Phrases("de").Tr("Language for staff"))
	if focus := r.focus(); focus != "de" || r.Title() != "Language for staff" {
		t.Errorf("the focus is on %q, and the log has %q", focus, r.Title())
	}
	r.choose("Continue")
	r.expect("Deutsch")
	if focus := r.focus(); focus != languageKey {
		t.Errorf("back home, the focus is on %q", focus)
	}
}

func TestArabicMirrorsFormsButNotDigitsOrTargets(t *testing.T) {
	r := signedIn(t, sevenInch).in("ar")
	r.Wait(0)
	x := func(id string) int { return ui.Middle(r.page().Find(id).Rect).X }
	if x("Pictures") < x("Phone") || r.kit.Language != "ar" {
		t.Error("the first screen is not mirrored")
	}
	r.touch("Set-up", "Change PIN")
	if x("1") > x("2") {
		t.Error("the digits are mirrored")
	}
	r.touch("Cancel", "Rotation")
	if x("Turn left") > x("Turn right") {
		t.Error("left is on the right")
	}
	r.touch("Back", "Calibrate touch")
	if r.page().Mirrored {
		t.Error("the targets are not drawn where they are expected")
	}
}
