package screens

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzlekiosk/internal/staff/stafftest"
)

// plugWithSettings is plug, for a stick that has an exhibit.toml too.
func (r *rig) plugWithSettings(names ...string) {
	r.slowCard = true
	r.plug(names...)
	r.must(os.WriteFile(filepath.Join(r.kiosk.StickDir, "exhibit.toml"), []byte("idle_seconds = 300\n"), 0o644))
	r.slowCard = false
	r.Wait(0)
}

func (r *rig) expectSafeFocus() {
	r.Helper()
	if focus := r.focus(); focus != "Back" {
		r.Errorf("the focus is on %q in: %s", focus, r.words())
	}
}

func TestAddingPicturesTakesSettingsOnlyIfAsked(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set("idle_seconds", "90")
	r.plugWithSettings("cat.jpg")
	r.touch("Add pictures", "Add")
	r.expectExhibit("cat.jpg")
	r.expectSetting("idle_seconds", "90")
	r.touch("Back", "Add pictures", "Pictures and settings", "Add")
	r.expectSetting("idle_seconds", "300")
}

func TestAStickWithOnlySettingsCanBeImported(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures", "Back")
	r.pull()
	r.plugWithSettings()
	r.touch("Use its settings")
	r.expectSafeFocus()
	r.touch("Use its settings")
	r.expectSetting("idle_seconds", "300")
	r.expectExhibit("cat.jpg")
}

func TestUndoSaysWhatWouldGoAndCanBeRedone(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures", "Back", "Undo")
	r.expect("Would go|cat.jpg")
	r.expectSafeFocus()

	// A colleague adds a picture while the question is up.
	r.kiosk.Put("new.jpg", stafftest.JPEG(800, 600))
	r.touch("Undo")
	r.expect("That did not work")
	r.touch("Back")
	r.expect("Work done since then would go too…")
	r.expect("Would go|cat.jpg, new.jpg")
	r.touch("Undo")
	r.expectExhibit("")

	r.touch("Back", "Redo")
	r.expect("Would come back|cat.jpg, new.jpg")
	r.expectSafeFocus()
	r.touch("Redo")
	r.expectExhibit("cat.jpg new.jpg")
}

func TestStartFreshSavesToAStickFirstAndCanBeUndone(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures", "Back")
	r.pull()
	r.Wait(0)
	r.touch("Start fresh")
	r.expect("First plug in a USB stick…")
	r.plug()
	r.touch("Save to stick")
	r.expectExhibit("cat.jpg")
	r.expectSafeFocus()
	r.touch("Start fresh")
	r.expectExhibit("")
	if saved, _ := filepath.Glob(filepath.Join(r.kiosk.StickDir, "*", "cat.jpg")); len(saved) != 1 {
		t.Errorf("the stick has %q", saved)
	}
	r.touch("Back", "Undo")
	r.expect("Undo the fresh start?")
	r.touch("Undo")
	r.expectExhibit("cat.jpg")
}

func TestMakingRoomRemovesOnlyWhatWasAskedAbout(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg", "bee.jpg", "map.jpg")
	r.touch("Add pictures", "Back", "Back")
	r.delete("cat.jpg")
	r.touch("Status", "Make room")
	r.expect("Recently deleted|1 picture (…")
	r.touch("Empty it")
	r.expect("cat.jpg")
	r.expectSafeFocus()
	r.delete("bee.jpg")
	r.touch("Delete for good")
	if left := r.service.Exhibit.Trash().Pictures; len(left) != 1 || left[0].Name != "bee.jpg" {
		t.Errorf("the trash has %+v", left)
	}

	r.touch("Empty it", "Delete for good", "Discard")
	r.expectSafeFocus()
	r.touch("Delete for good")
	r.expect("Recently deleted is empty…")
	if r.service.Exhibit.CanUndoImport() || !slices.Equal(r.kiosk.Names(), []string{"map.jpg"}) {
		t.Errorf("the copy is still there, or the exhibit is %q", r.kiosk.Names())
	}
}

func TestReplacingAndSwitchingOffDoNotHaveTheFocus(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Replace all")
	r.expectSafeFocus()
	r.touch("Back", "Back", "Power", "Shut down")
	r.expectSafeFocus()
}
