package transfer

import (
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/settings"
)

const (
	japanese = `captions_encoding = "shift_jis"`
	czech    = `captions_encoding = "windows-1250"`
	fuji     = "\x95x\x8em\x8eR"      // 富士山 in shift_jis
	prague   = "Pra\x9esk\xfd \xe8as" // Pražský čas in windows-1250
)

func TestADamagedSettingsFileIsNotAPicture(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg})
	store, err := settings.Open("", nil, filepath.Dir(s.Dir()))
	s.Must(err)
	for _, title := range []string{"One", "Two"} {
		s.Put(settings.ExhibitFile, "levle = 1")
		s.Must(store.Set(map[string]string{"look.title": title}))
	}
	if got := exhibittest.Visible(t, s.Dir()); got["exhibit.toml.damaged"] != "levle = 1" || got["exhibit.toml.damaged-2"] != "levle = 1" {
		t.Errorf("the folder holds %q", got)
	}
	s.Shows("a.jpg=")
}

func TestImportedSheetsAreReadInTheirOwnCodePage(t *testing.T) {
	const mine = "file,title\na.jpg," + fuji + "\n"
	before := fileSet{settings.ExhibitFile: japanese, "hall/a.jpg": jpg + "a", "hall/captions.csv": mine}
	for _, c := range []struct {
		about, settings, title, want string
	}{
		{"no settings", "", fuji, "富士山"},
		{"the same setting", japanese, fuji, "富士山"},
		{"another setting", czech, prague, "Pražský čas"},
		{"settings without it", "idle_seconds = 9", "Caf\xe9", "Café"},
	} {
		t.Run(c.about, func(t *testing.T) {
			offer := fileSet{"wing.jpg": jpg + "b", "captions.csv": "file,title\nwing.jpg," + c.title + "\n"}
			if c.settings != "" {
				offer[settings.ExhibitFile] = c.settings
			}
			s := rigWith(t, before)
			s.load(exhibit.AddWithSettings, offer)
			s.Shows("hall/a.jpg=富士山 | wing.jpg=" + c.want)
			if got := exhibittest.Visible(t, s.Dir()); got["hall/captions.csv"] != mine {
				t.Errorf("the sheet was changed: %q", got)
			}
			if problems := s.Look().Problems; len(problems) > 0 {
				t.Errorf("problems: %v", problems)
			}
			s.Must(s.Undo())
			s.Holds(before)

			s.load(exhibit.Replace, offer)
			s.Shows("wing.jpg=" + c.want)
			if notes := s.Look().Notes; len(notes) != 1 || !strings.Contains(notes[0].String(), "is not Unicode") {
				t.Errorf("notes: %q", notes)
			}
		})
	}
}

func TestAnImportedLogoIsFoundDespiteAMistake(t *testing.T) {
	const theirs = "\uFEFFlevel = \"easy\nidle_seconds = 9\n[Look]\nlogo = “a.jpg”\n"
	s := rigWith(t, fileSet{"a.jpg": jpg + "a"})
	s.load(exhibit.AddWithSettings, fileSet{"a.jpg": jpg + "their logo", "b.jpg": jpg, settings.ExhibitFile: theirs})
	s.Shows("a.jpg= | b.jpg=")
	got := exhibittest.Visible(t, s.Dir())
	merged, _ := settings.ParseExhibit([]byte(got[settings.ExhibitFile]))
	if got[merged.Look.Logo] != jpg+"their logo" || merged.Text("idle_seconds") != "9" || got["exhibit.toml.damaged"] != theirs {
		t.Errorf("after a merge: %q", got)
	}
}
