package text

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goitalic"

	"puzzlekiosk/internal/words/phrase"
)

var heading = Style{Font: Heading, Size: 30, Width: 600, Lines: 2}

func fontFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "branding.ttf")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func setterWith(t *testing.T, path string) (*Setter, *BrandingFont) {
	t.Helper()
	branding, err := LoadBrandingFont(path)
	if err != nil {
		t.Fatal(err)
	}
	s := NewSetter()
	s.UseForHeadings(Serif, branding)
	return s, branding
}

func inFont(f Font) Style {
	style := heading
	style.Font = f
	return style
}

func TestOnlyAFontPassesTheCheck(t *testing.T) {
	if err := CheckFont(fontFile(t, goitalic.TTF)); err != nil {
		t.Error(err)
	}
	for name, path := range map[string]string{
		"empty": fontFile(t, nil), "words": fontFile(t, []byte("not a font at all")), "cut short": fontFile(t, goitalic.TTF[:len(goitalic.TTF)/2]),
		"absent": filepath.Join(t.TempDir(), "absent.ttf"), "a folder": t.TempDir(),
	} {
		err := CheckFont(path)
		if _, isPhrase := err.(phrase.Phraser); !isPhrase || strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHeadingsFollowTheChoiceOfFont(t *testing.T) {
	path := fontFile(t, goitalic.TTF)
	s, _ := setterWith(t, path)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	if own := ink(s, "Harbour", heading); own == 0 || own == ink(s, "Harbour", inFont(Serif)) {
		t.Error("the branding font is not used")
	}
	const lacking = "ỨỮ"
	if s.Measure(lacking, heading).Unknown || ink(s, lacking, heading) != ink(s, lacking, inFont(Serif)) {
		t.Error("characters that the branding font lacks are not in the built-in one")
	}
	s.UseForHeadings(Sans, nil)
	if ink(s, "Harbour", heading) != ink(s, "Harbour", inFont(Sans)) {
		t.Error("headings are not in sans")
	}
}

// table returns one of a font's tables, to be changed in place.
func table(font []byte, name string) []byte {
	entry := font[strings.Index(string(font), name):]
	return font[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
}

func TestAFontThatProvesDamagedGivesWayToSerif(t *testing.T) {
	_, sound := setterWith(t, fontFile(t, goitalic.TTF))
	glyph, _ := sound.face.NominalGlyph('7') // no letter, so the trial passes over it
	damaged := slices.Clone(goitalic.TTF)
	binary.BigEndian.PutUint16(table(damaged, "hmtx")[4*glyph:], 0x7fff) // its width
	s, branding := setterWith(t, fontFile(t, damaged))
	if ink(s, "Room 7", heading) != ink(s, "Room 7", inFont(Serif)) || branding.Err() == nil {
		t.Errorf("the font is still in use, with the error %v", branding.Err())
	}
}

func TestNoDamageToAFontPanics(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range 8 {
		for _, name := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"} {
			damaged := slices.Clone(goitalic.TTF)
			part := table(damaged, name)
			for range 1 + rng.IntN(6) {
				part[rng.IntN(len(part))] = byte(rng.Uint32())
			}
			branding, err := LoadBrandingFont(fontFile(t, damaged))
			if err != nil {
				continue
			}
			accepted++
			s := NewSetter()
			s.UseForHeadings(Serif, branding)
			if s.Set("The quick brown fox, 0123456789 (€½) «Ünï»!", heading).Image == nil {
				t.Errorf("nothing is drawn with damage to %s", name)
			}
		}
	}
	if accepted == 0 {
		t.Error("no damage was slight enough to try setting text")
	}
}
