package staff_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

func TestPuttingAnotherLanguageFirstLeavesCaptionsInTheirOwn(t *testing.T) {
	for _, c := range []struct{ about, before, sheet, want string }{
		{"translations", "", "file,title,title_fr\na,The port,Le port\n", "en"},
		{"a choice that staff have made before", "en, fr", "file,title\na,The port\n", "en"},
		{"a new kiosk", "", "file,title\na,Le port\n", "fr"},
		{"captions that were French all along", "en, fr", "file,title,title_en\na,Le port,The port\n", "fr"},
	} {
		k := kioskWith(t, c.sheet, "a.jpg")
		if c.before != "" {
			k.Set("languages", c.before)
		}
		if err := k.StartOn(t.Context(), "languages", "fr"); err != nil || k.Settings().OwnLanguage() != c.want {
			t.Errorf("with %s they are in %s (%v)", c.about, k.Settings().OwnLanguage(), err)
		}
	}
}

func TestOnlyBoardsThatFitAreOffered(t *testing.T) {
	k := kioskWith(t, "")
	k.MostPieces = map[puzzle.Game]int{puzzle.Slide: 25, puzzle.Place: 16, puzzle.Jigsaw: 16}
	var names []phrase.Phrase
	k.Set("size", "100 pieces")
	for _, size := range k.Boards() {
		names = append(names, k.BoardName(size))
	}
	const want = "2 × 2; 3 × 2; 3 × 3; 4 × 3; 4 × 4; 5 × 4, Slide only; 5 × 5, Slide only; Jigsaw of 6; Jigsaw of 12; Jigsaw of 100, too large here"
	if got := phrase.Join(names, "; ").String(); got != want {
		t.Errorf("got %s", got)
	}
	k.Set("look.title", strings.Repeat("Long ", 13))
	reasons := fmt.Sprint(k.IneffectiveSettings(t.Context(), map[string]string{"size": "", "look.title": ""}))
	if !strings.Contains(reasons, "room for 16 pieces, and not 100") || !strings.Contains(reasons, "cut it short") || len(k.Status().Warnings) != 2 {
		t.Errorf("got %s, and %v", reasons, k.Status().Warnings)
	}
}

func TestStaffAreSparedPathsKeysAndLibrariesWords(t *testing.T) {
	k := kioskWith(t, "")
	k.Put("exhibit.toml", []byte("idle_secunds = 3\nlanguages = \"en, it\"\n"))
	k.Put("cut.jpg", stafftest.JPEG(400, 300)[:400])
	k.Put("leaflet.pdf", []byte("%PDF-1.4"))
	k.Refresh()
	k.PrepareAll()
	problems := k.Status().Problems
	for _, p := range problems {
		if words := staff.Phrases("en").Text(p.ForStaff()); strings.ContainsAny(words, "/_(") || strings.Contains(words, "folder") {
			t.Errorf("staff are told %q", words)
		}
	}
	if len(problems) != 4 || !strings.Contains(problems[0].Technical(), "idle_secunds") {
		t.Errorf("the problems are %v", problems)
	}
}

func TestAStickHasTheReportAsOneFile(t *testing.T) {
	k := kioskWith(t, "file,title\na,The port\n", "a.jpg")
	k.PrepareAll()
	v := k.Plays.BeginVisit()
	k.Plays.Record(stats.Play{Visit: v.ID, Exhibit: v.Exhibit, Picture: "a.jpg", Game: "slide", Moves: 4})
	k.Plays.RecordVisit(v)
	saved, err := k.Exhibits.SaveToStick(t.Context(), staff.Stick{}, nil)
	page, _ := os.ReadFile(filepath.Join(k.StickDir, saved.Folder, "visits.html"))
	for _, want := range []string{`id="visits">1<`, "The port", `src="data:image/jpeg`, "@page"} {
		if err != nil || !strings.Contains(string(page), want) {
			t.Errorf("it lacks %s (%v)", want, err)
		}
	}
}
