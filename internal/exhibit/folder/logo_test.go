package folder

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/settings"
)

func (s *rig) saveLogo(name string) error {
	store, err := settings.Open(os.DevNull, nil, filepath.Dir(s.dir))
	s.must(err)
	return store.Set(map[string]string{"look.logo": name})
}

func TestALogoIsNeverAPuzzle(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "logo.png": jpg + "old", settingsFile: "look.logo = 'logo.png'"})
	upload, err := s.Receive(t.Context(), "logo.png", strings.NewReader(jpg+"new"))
	s.must(err)
	steps, wrecks := s.cutPower(func() { s.must(s.SetLogo(upload, s.saveLogo)) })
	for i, wreck := range wrecks {
		for _, p := range wreck.List().Pictures {
			if p.Name != "a.jpg" && !p.Hidden {
				t.Errorf("after a power cut at %q, %s is a puzzle", steps[i], p.Name)
			}
		}
		if !exists(wreck.LogoPath()) {
			t.Errorf("after a power cut at %q there is no logo", steps[i])
		}
	}
	s.shows("a.jpg=")
	if problems := s.List().Problems; len(problems) > 0 || visible(t, s.dir)[s.settings().Look.Logo] != jpg+"new" {
		t.Errorf("the folder holds %q: %v", visible(t, s.dir), problems)
	}
	_, err = s.Undelete(s.tickets()...)
	s.must(err)
	s.shows("a.jpg= | logo.png=Logo!")
}

func TestALogoThatCannotBeSavedChangesNothing(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "logo.png": jpg + "old", settingsFile: "look.logo = 'logo.png'"})
	upload, err := s.Receive(t.Context(), "crest.png", strings.NewReader(jpg+"new"))
	s.must(err)
	refused(t, s.SetLogo(upload, func(string) error { return errors.New("no") }), "no")
	s.shows("a.jpg=")
	if problems := s.List().Problems; len(problems) > 0 || !exists(s.LogoPath()) {
		t.Errorf("the folder holds %q: %v", visible(t, s.dir), problems)
	}
}
