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
	if focus := r.focus(); focus != "Back" && focus != "Cancel" {
		r.Errorf("the focus is on %q in: %s", focus, r.words())
	}
}

func TestAddingPicturesTakesSettingsOnlyIfAsked(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set("idle_seconds", "90")
	r.plugWithSettings("cat.jpg")
	r.touch("Add pictures", "Add", "Accept")
	r.expectExhibit("cat.jpg")
	r.expectSetting("idle_seconds", "90")
	r.touch("Back", "Add pictures", "Pictures and settings", "Add", "Accept")
	r.expectSetting("idle_seconds", "300")
}

func TestAStickWithOnlySettingsCanBeImported(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures", "Accept", "Back")
	r.pull()
	r.plugWithSettings()
	r.touch("Use its settings")
	r.expect("No picture or label changes. Its settings replace this exhibit's.")
	r.touch("Accept")
	r.expectSetting("idle_seconds", "300")
	r.expectExhibit("cat.jpg")
}

func TestMakingRoomRemovesOnlyWhatWasAskedAbout(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg", "bee.jpg", "map.jpg")
	r.touch("Add pictures", "Accept", "Back", "Back")
	r.delete("cat.jpg")
	r.touch("Status", "Make room")
	r.expect("Recently deleted|1 file (…")
	r.touch("Empty it")
	r.expect("cat.jpg")
	r.expectSafeFocus()
	r.delete("bee.jpg")
	r.touch("Delete for good")
	if left := r.service.Exhibit.Trash().Pictures; len(left) != 1 || left[0].Name != "bee.jpg" {
		t.Errorf("the trash has %+v", left)
	}

	r.touch("Empty it", "Delete for good", "See all", "Untitled, before an import", "Delete")
	r.expectSafeFocus()
	r.touch("Delete for good", "Back")
	r.expect("Recently deleted is empty…")
	if len(r.service.Exhibits.List()) > 1 || !slices.Equal(r.kiosk.Names(), []string{"map.jpg"}) {
		t.Errorf("the copy is still there, or the exhibit is %q", r.kiosk.Names())
	}
}

func TestReplacingAndSwitchingOffDoNotHaveTheFocus(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Replace all")
	r.expectSafeFocus()
	r.touch("Cancel", "Back", "Power", "Shut down")
	r.expectSafeFocus()
}

func TestAStickWithSeveralSavesOffersAChoice(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug()
	for _, name := range []string{"one.jpg", "two.jpg"} {
		r.kiosk.Put(name, stafftest.JPEG(80+len(r.kiosk.Names()), 60))
		r.kiosk.Set("look.title", "Up to "+name)
		r.touch("Save to stick", "Back")
	}
	r.must(os.WriteFile(filepath.Join(r.kiosk.StickDir, "new.jpg"), stafftest.JPEG(70, 60), 0o644))
	r.touch("Back", "USB stick")
	r.expect("Save number 2 · Up to two.jpg")
	r.touch("Save number 1", "Replace all", "Accept")
	r.expectExhibit("one.jpg")
	r.touch("Back", "Back", "The other files", "Add pictures", "Accept")
	r.expectExhibit("one.jpg new.jpg")
}

func TestASticksSheetIsReviewedBeforeItIsUsed(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.must(os.WriteFile(filepath.Join(r.kiosk.StickDir, "spis.csv"), []byte("Plik;Nazwa\ncat.jpg;Wroc\xb3aw\n"), 0o644))
	r.touch("Add pictures", "Cancel", "Add pictures")
	r.pull()
	r.touch("Columns 1", "title", "Nazwa", "Back", "Letters 1", "windows-1250")
	r.expect("Wrocław")
	r.expectExhibit("")
	r.touch("Accept")
	if title := r.service.Exhibit.Pictures()[0].Captions[""].Title; title != "Wrocław" {
		t.Errorf("the title is %q", title)
	}
}
