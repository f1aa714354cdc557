package folder

import (
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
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
	store, err := settings.Open("", nil, filepath.Dir(s.dir))
	s.must(err)
	for _, title := range []string{"One", "Two"} {
		s.put(settingsFile, []byte("levle = 1"))
		s.must(store.Set(map[string]string{"look.title": title}))
	}
	if got := visible(t, s.dir); got["exhibit.toml.damaged"] != "levle = 1" || got["exhibit.toml.damaged-2"] != "levle = 1" {
		t.Errorf("the folder holds %q", got)
	}
	s.shows("a.jpg=")
}

func TestImportedSheetsAreReadInTheirOwnCodePage(t *testing.T) {
	const mine = "file,title\na.jpg," + fuji + "\n"
	before := fileSet{settingsFile: japanese, "hall/a.jpg": jpg + "a", "hall/captions.csv": mine}
	for _, c := range []struct {
		about, settings, title, want string
		converted                    bool
	}{
		{"no settings", "", fuji, "富士山", false},
		{"the same setting", japanese, fuji, "富士山", false},
		{"another setting", czech, prague, "Pražský čas", true},
		{"settings without it", "idle_seconds = 9", "Caf\xe9", "Café", true},
	} {
		t.Run(c.about, func(t *testing.T) {
			offer := fileSet{"wing.jpg": jpg + "b", "captions.csv": "file,title\nwing.jpg," + c.title + "\n"}
			if c.settings != "" {
				offer[settingsFile] = c.settings
			}
			s := rigWith(t, before)
			s.load(exhibit.Merge, offer)
			s.shows("hall/a.jpg=富士山 | wing.jpg=" + c.want)
			original := "hall/captions.csv"
			if c.converted {
				original += ".original"
			}
			if got := visible(t, s.dir); got[original] != mine || got["captions.csv.original"] != offer["captions.csv"] {
				t.Errorf("an original is missing from %q", got)
			}
			if problems := s.List().Problems; len(problems) > 0 {
				t.Errorf("problems: %v", problems)
			}
			s.must(s.Undo(""))
			s.holds(before)

			s.load(exhibit.Replace, offer)
			s.shows("wing.jpg=" + c.want)
			if notes := s.List().Notes; len(notes) != 1 || !strings.Contains(notes[0].String(), "is not Unicode") {
				t.Errorf("notes: %q", notes)
			}
		})
	}
}

func TestAnImportedLogoIsFoundDespiteAMistake(t *testing.T) {
	const theirs = "\uFEFFlevel = \"easy\nidle_seconds = 9\n[Look]\nlogo = “a.jpg”\n"
	s := rigWith(t, fileSet{"a.jpg": jpg + "a"})
	s.load(exhibit.Merge, fileSet{"a.jpg": jpg + "their logo", "b.jpg": jpg, settingsFile: theirs})
	s.shows("a.jpg= | b.jpg=")
	got := visible(t, s.dir)
	merged, _ := settings.ParseExhibit([]byte(got[settingsFile]))
	if got[merged.Look.Logo] != jpg+"their logo" || merged.Text("idle_seconds") != "9" || got["exhibit.toml.damaged"] != theirs {
		t.Errorf("after a merge: %q", got)
	}
}
