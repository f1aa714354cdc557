package transfer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
)

// wholeKiosk has two exhibits that share a picture, edits, a hidden picture, dates and one in the trash. It returns a stick with its backup.
func wholeKiosk(t *testing.T) (s *rig, stickDir string) {
	s = rigWith(t, titled("First", fileSet{"a.jpg": jpg + "shared", "what?.jpg": jpg + "b", "caf\xe9.jpg": jpg + "c", "gone.jpg": jpg + "g"}))
	s.Restart()
	s.Set("a.jpg", "title", "Mine")
	s.Hide("what?.jpg", true)
	s.Set("gone.jpg", "title", "Deleted")
	s.Remove("gone.jpg")
	s.Must(s.Shelf.SetDates(s.Named("First").ID, shelf.Dates{From: "2030-01-01"}))
	s.load(exhibit.Replace, titled("Second", fileSet{"a.jpg": jpg + "shared", "x.jpg": jpg + "x", "captions.csv": "file,title,lender\nx.jpg,Ex,Ashby\n"}))
	s.Put("../secrets.json", "the PIN's hash")

	backup, err := s.PlanBackup(Machine{Zone: "Europe/Oslo", Settings: map[string]string{"rotate": "90"}, Plays: []byte("plays")})
	s.Must(err)
	stickDir = t.TempDir()
	root, err := os.OpenRoot(stickDir)
	s.Must(err)
	defer root.Close()
	_, err = backup.WriteFolder(t.Context(), root, nil)
	s.Must(err)
	return s, stickDir
}

func (s *rig) restore(stickDir string) Restored {
	s.Helper()
	restored, err := s.RestoreKiosk(s.Context(), os.DirFS(stickDir), Request{})
	s.Must(err)
	return restored
}

func TestAKioskMovesToANewCard(t *testing.T) {
	old, stickDir := wholeKiosk(t)
	copies := map[string]int{}
	for name, data := range exhibittest.Visible(t, stickDir) {
		copies[data]++
		if strings.Contains(name, "?") || !utf8.ValidString(name) {
			t.Errorf("a stick cannot hold %q", name)
		}
	}
	if copies[jpg+"shared"] != 1 || copies["the PIN's hash"] != 0 {
		t.Errorf("the stick holds %v", copies)
	}

	s := rigWith(t, nil)
	s.Restart()
	var restored Restored
	_, wrecks := s.cutPower(func() { restored = s.restore(stickDir) })
	if restored.Zone != "Europe/Oslo" || restored.Settings["rotate"] != "90" || string(restored.Plays) != "plays" || restored.Exhibits != 2 || len(restored.Missing) > 0 {
		t.Errorf("got %+v", restored)
	}
	for _, after := range append(wrecks, s) {
		after.Restart()
		after.restore(stickDir)
		if list := after.Shelf.List(); len(list) > 2 && list[2].Name == "Untitled" { // the power went before the blank one was dropped
			after.Must(after.Shelf.Delete(list[2].ID))
		}
		after.Keeps("Second | First")
		after.Shows("a.jpg= | x.jpg=Ex")
		if sheet := exhibittest.Visible(t, after.Dir())["captions.csv"]; !strings.Contains(sheet, "Ashby") || after.Named("First").Dates.From != "2030-01-01" {
			t.Errorf("the sheet is %q, and the other exhibit %+v", sheet, after.Named("First"))
		}
		after.BringBack(after.Trash().Pictures[0].Ticket)
		after.Put("z.jpg", jpg+"b")
		after.Shows("a.jpg= | gone.jpg=Deleted | x.jpg=Ex | z.jpg=!")
		after.Show("First")
		after.Shows(exhibittest.Describe(old.Shelf.Stage(old.Named("First").Dir, nil).Read()))
	}
}

func TestRestoringLosesNothingThatTheKioskHasDoneSince(t *testing.T) {
	s, stickDir := wholeKiosk(t)
	s.Set("x.jpg", "title", "Later")
	s.Hide("a.jpg", true)
	s.load(exhibit.Replace, titled("Third", fileSet{"y.jpg": jpg + "y"}))
	s.restore(stickDir)
	s.Keeps("Second | First | Third | Second, before an import*")
	s.Shows("a.jpg=! | x.jpg=Ex")
	s.Show("Second, before an import")
	s.Shows("a.jpg=! | x.jpg=Later")
}

func TestABackupIsAlsoAnExportOfTheExhibitOnShow(t *testing.T) {
	_, stickDir := wholeKiosk(t)
	s := rigWith(t, nil)
	_, err := s.Import(t.Context(), os.DirFS(stickDir), Request{Mode: exhibit.Replace}, decodeAny)
	s.Must(err)
	s.Shows("a.jpg= | x.jpg=Ex")
}

func TestBadBackups(t *testing.T) {
	const exhibit = `{"exhibits": [{"version": 1, "id": %q, "files": {%q: %q}}]}`
	for manifest, want := range map[string]string{
		"": "not a backup of a whole kiosk", "{": "damaged", `{"exhibits": []}`: "damaged", fmt.Sprintf(exhibit, "../up", "a.jpg", "a.jpg"): "damaged",
	} {
		s, content := rigWith(t, present), fileSet{"a.jpg": jpg, manifestFile: manifest}
		if manifest == "" {
			delete(content, manifestFile)
		}
		_, err := s.RestoreKiosk(t.Context(), stick(content), Request{})
		refused(t, err, want)
		s.Holds(present)
	}
	for name, path := range map[string]string{"..%2F..%2Fout.jpg": "a.jpg", "b.jpg": "../outside.jpg", "c.jpg": "removed.jpg"} {
		s := rigWith(t, nil)
		restored, err := s.RestoreKiosk(t.Context(), stick(fileSet{"a.jpg": jpg, manifestFile: fmt.Sprintf(exhibit, "abc", name, path)}), Request{})
		if err != nil || len(restored.Missing) != 1 || files.Exists(filepath.Join(s.Data, "out.jpg")) {
			t.Errorf("%s: %+v, %v", name, restored, err)
		}
	}
}
