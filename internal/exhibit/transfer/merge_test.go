package transfer

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/settings"
)

func TestMergePicturesLeavesTheLookAlone(t *testing.T) {
	before := fileSet{
		"a.jpg": jpg + "a", "logo.png": jpg + "L", "house.ttf": "F", "languages/cy.toml": "cy",
		settings.ExhibitFile: "[look]\nlogo = 'logo.png'\nfont = 'house.ttf'",
	}
	s := rigWith(t, before)
	s.load(exhibit.Add, fileSet{
		"b.jpg": jpg + "b", "crest.png": jpg + "C", "house.ttf": "G", "languages/cy.toml": "other", "languages/ga.toml": "ga",
		settings.ExhibitFile: japanese + "\n[look]\nlogo = 'crest.png'\nfont = 'house.ttf'", "captions.csv": "file,title\nb.jpg," + fuji,
	})
	s.Shows("a.jpg= | b.jpg=富士山")
	got := exhibittest.Visible(t, s.Dir())
	for name, want := range before {
		if got[name] != want {
			t.Errorf("%s became %q", name, got[name])
		}
	}
	if got["languages/ga.toml"] != "" {
		t.Errorf("settings were taken: %q", got)
	}
}

func TestTheOrderAfterAMerge(t *testing.T) {
	for _, c := range []struct{ about, mine, theirs, offers, want string }{
		{"neither is numbered", "", "", "b a", "m n a b"},
		{"both are numbered", "n,10\nm,20", "b,1\na,2", "a b", "n m b a"},
		{"only theirs is", "", "b,1\na,2", "a b", "m n b a"},
		{"only some of mine are", "n,1", "", "a", "n m a"},
		{"a shared picture stays put", "m,1\nn,2", "n,1\na,2", "n a", "m n a"},
		{"a row alone moves nothing", "m,1\nn,2", "m,9\na,1", "a", "m n a"},
		{"the source has them all", "m,1\nn,2", "n,1\na,2\nm,3", "m n a", "n a m"},
	} {
		for _, mode := range []exhibit.ImportMode{exhibit.AddWithSettings, exhibit.Add} {
			s := rigWith(t, fileSet{"m": jpg + "m", "n": jpg + "n", "captions.csv": "file,order\n" + c.mine})
			offer := fileSet{"captions.csv": "file,order\n" + c.theirs}
			for name := range strings.FieldsSeq(c.offers) {
				offer[name] = jpg + name
			}
			s.load(mode, offer)
			if got := strings.Join(s.Look().Draft().Names(), " "); got != c.want {
				t.Errorf("%s: got %s, want %s", c.about, got, c.want)
			}
		}
	}
}

func TestTheFontTravelsWithTheSettings(t *testing.T) {
	const toml = "look.font = 'house.ttf'"
	s := rigWith(t, fileSet{"a.jpg": jpg, "house.ttf": "mine", "spare.otf": "spare", settings.ExhibitFile: toml})
	s.Shows("a.jpg=")
	hasFont := func(want string) {
		t.Helper()
		if got := exhibittest.Visible(t, s.Dir()); got[s.Settings().Look.Font] != want || got["house (3).ttf"] != "" {
			t.Errorf("want the font %q in %q", want, got)
		}
	}
	mine := s.backup()
	s.load(exhibit.Replace, fileSet{"b.jpg": jpg, "house.ttf": "unused"})
	hasFont("mine")
	for range 2 {
		s.load(exhibit.AddWithSettings, fileSet{"b.jpg": jpg, "house.ttf": "theirs", settings.ExhibitFile: toml})
		hasFont("theirs")
	}
	s.Must(s.importZip(mine, exhibit.Replace))
	hasFont("mine")
}
