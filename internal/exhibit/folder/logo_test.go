package folder_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

func saveLogo(s *exhibittest.Rig, name string) error {
	store, err := settings.Open(os.DevNull, nil, filepath.Dir(s.Dir()))
	s.Must(err)
	return store.Set(map[string]string{"look.logo": name})
}

func TestALogoIsNeverAPuzzle(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "logo.png": jpg + "old", settings.ExhibitFile: "look.logo = 'logo.png'"})
	upload, err := s.Receive(t.Context(), "logo.png", strings.NewReader(jpg+"new"))
	s.Must(err)
	steps, wrecks := s.CutPower(func() { s.Must(s.SetLogo(upload, func(name string) error { return saveLogo(s, name) })) })
	for i, wreck := range wrecks {
		for _, p := range wreck.Look().Pictures {
			if p.Name != "a.jpg" && p.HiddenBy == exhibit.Shown {
				t.Errorf("after a power cut at %q, %s is a puzzle", steps[i], p.Name)
			}
		}
		if !files.Exists(wreck.Settings().LogoPath()) {
			t.Errorf("after a power cut at %q there is no logo", steps[i])
		}
	}
	s.Shows("a.jpg=")
	if problems := s.Look().Problems; len(problems) > 0 || exhibittest.Visible(t, s.Dir())[s.Settings().Look.Logo] != jpg+"new" {
		t.Errorf("the folder holds %q: %v", exhibittest.Visible(t, s.Dir()), problems)
	}
	s.BringBack(s.Trash().Pictures[0].Ticket)
	s.Shows("a.jpg= | logo.png=Logo!")
}

func TestALogoThatCannotBeSavedChangesNothing(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "logo.png": jpg + "old", settings.ExhibitFile: "look.logo = 'logo.png'"})
	upload, err := s.Receive(t.Context(), "crest.png", strings.NewReader(jpg+"new"))
	s.Must(err)
	s.Refuses(s.SetLogo(upload, func(string) error { return errors.New("no") }), "no")
	s.Shows("a.jpg=")
	if problems := s.Look().Problems; len(problems) > 0 || !files.Exists(s.Settings().LogoPath()) {
		t.Errorf("the folder holds %q: %v", exhibittest.Visible(t, s.Dir()), problems)
	}
}
