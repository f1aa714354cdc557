package visit

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func speaking(language string) Config {
	c := usual()
	c.Languages = slices.Concat([]string{language}, slices.DeleteFunc(slices.Clone(shipped), func(l string) bool { return l == language }))
	return c
}

// inspect tours every screen and holds each to the rules of the look.
func inspect(t *testing.T, config Config, p ui.Panel) {
	t.Helper()
	r := newRig(t, config, p, picture.Bundled())
	r.tour(func(name string) {
		for _, fault := range slices.Concat(r.targetFaults(), r.textFaults(name), r.omissions(), uitest.ContrastFaults(&r.screens.Top().Page, &r.Scene)) {
			t.Errorf("%s: %s", name, fault)
		}
	})
}

func TestEveryScreenOnEveryPanel(t *testing.T) {
	for _, p := range uitest.Panels() {
		t.Run(uitest.Name(p), func(t *testing.T) { inspect(t, usual(), p) })
	}
}

func bilingual(languages ...string) Config {
	c := usual()
	c.Languages, c.Bilingual = languages, true
	c.Title = settings.Look{Title: "Trésors du port", Titles: map[string]string{"ar": "كنوز الميناء"}}.TitleIn
	return c
}

func TestEveryScreenInTwoLanguagesTogether(t *testing.T) {
	for i, p := range uitest.Panels() {
		languages := [][]string{{"fr", "ar"}, {"ar", "de", "zh"}}[i%2]
		t.Run(uitest.Name(p), func(t *testing.T) { inspect(t, bilingual(languages...), p) })
	}
}

func TestEveryScreenOnATable(t *testing.T) {
	c := usual()
	c.FaceToFace = true
	for _, p := range []ui.Panel{panel(1024, 768, 15), largeTable, panel(1080, 1920, 43)} {
		t.Run(uitest.Name(p), func(t *testing.T) { inspect(t, c, p) })
	}
}

func TestEveryScreenInEveryLanguage(t *testing.T) {
	for _, language := range shipped[1:] {
		for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1280, 800, 10.1)} {
			t.Run(language+"/"+uitest.Name(p), func(t *testing.T) { inspect(t, speaking(language), p) })
		}
	}
}

func TestAnExhibitsOwnLookAndReach(t *testing.T) {
	c := usual()
	c.Title, c.Reach = func(string) string { return "Treasures of the Harbour" }, .55
	c.Ground, c.Accent = color.NRGBA{0xee, 0xe8, 0xd8, 0xff}, color.NRGBA{0xff, 0xff, 0x80, 0xff}
	inspect(t, c, panel(1080, 1920, 55))
}

func TestAnyColoursKeepTheirContrast(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func() color.NRGBA {
		return color.NRGBA{uint8(rng.Uint32()), uint8(rng.Uint32()), uint8(rng.Uint32()), 0xff}
	}
	for range 1000 {
		th := ui.NewTheme(random(), random())
		least := ui.Contrast(th.OnAccent, th.Accent)
		for _, ink := range []color.NRGBA{th.Ink, th.Quiet, th.Accent} {
			least = min(least, ui.Contrast(ink, th.Ground), ui.Contrast(ink, th.Surface))
		}
		if least < 4.5 || ui.Contrast(th.Edge, th.Ground) < 3 {
			t.Fatalf("%+v has text at %.2f", th, least)
		}
	}
}

func TestTheSlidingBoardIsTheHero(t *testing.T) {
	for _, p := range uitest.Panels() {
		short, long := min(p.Size.X, p.Size.Y), max(p.Size.X, p.Size.Y)
		r := newRig(t, only(puzzle.Slide, puzzle.Easy), p, somePictures(1))
		r.Tap(image.Pt(1, 1))
		if share := 100 * r.game().layout.Rect.Dx() / short; 2*long >= 3*short && (share < 83 || share > 86) {
			t.Errorf("%v: the board is %d%% of the short side", p, share)
		}
	}
}

// targetFaults counts cells and slots as targets too, and keeps controls low on a tall screen.
func (r *rig) targetFaults() (faults []string) {
	k, targets := r.kit, uitest.Targets(&r.screens.Top().Page)
	for name, rect := range targets {
		// Below 7 inches a whole panel is within a finger's reach.
		tall := k.Screen.Dy() > k.Screen.Dx() && r.host.Panel().Inches >= 7 && !r.config.FaceToFace
		if tall && !strings.HasPrefix(name, "picture") && ui.Middle(rect).Y < k.Screen.Dy()/2 {
			faults = append(faults, name+" is in the upper half")
		}
	}
	if r.screens.Len() == 1 && !tellsStory(r.base) {
		for i, rect := range r.boardTargets() {
			targets[fmt.Sprint("target ", i)] = rect
		}
	}
	return append(faults, uitest.TargetFaults(k.Metrics, targets)...)
}

// textFaults lets a curator's words be cut where there is more to be read elsewhere. The kiosk's own never are.
func (r *rig) textFaults(screen string) []string {
	page := &r.screens.Top().Page
	return uitest.TextFaults(page, func(text string) bool {
		return slices.ContainsFunc(r.pictures[:6], func(p exhibit.Picture) bool {
			readings := r.readings(p.Captions, p.Message)
			c := readings[0]
			isTitle := slices.ContainsFunc(readings, func(r reading) bool { return r.Title == text })
			return isTitle && screen != "reward" && screen != "about" || text == c.Credit
		})
	})
}

// omissions looks for the credit in every game.
func (r *rig) omissions() (faults []string) {
	if plays := r.plays(); len(plays) > 0 && r.screens.Len() == 1 && !tellsStory(r.base) && plays[0].win == nil {
		if !r.says(r.caption(plays[0].picture).Credit) {
			faults = append(faults, "there is no credit")
		}
	}
	return faults
}
