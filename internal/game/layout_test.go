package game

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

var panels = []ui.Panel{
	panel(480, 320, 3.5), panel(320, 480, 3.5), panel(800, 480, 5), sevenInch, panel(480, 800, 7), panel(720, 1280, 7), panel(1280, 720, 7),
	panel(720, 720, 4), panel(1024, 768, 15), panel(1920, 1080, 43), panel(1080, 1920, 43), panel(3840, 2160, 55),
}

func name(p ui.Panel) string { return fmt.Sprintf("%dx%d@%v", p.Size.X, p.Size.Y, p.Inches) }

func speaking(language string) Config {
	c := usual()
	c.Languages = slices.Concat([]string{language}, slices.DeleteFunc(slices.Clone(shipped), func(l string) bool { return l == language }))
	return c
}

// inspect tours every screen and holds each to the rules of the look.
func inspect(t *testing.T, config Config, p ui.Panel) {
	t.Helper()
	r := newRig(t, config, p, pictures.Bundled())
	r.tour(func(name string) {
		for _, fault := range slices.Concat(r.targetFaults(), r.textFaults(name), r.contrastFaults()) {
			t.Errorf("%s: %s", name, fault)
		}
	})
}

func TestEveryScreenOnEveryPanel(t *testing.T) {
	for _, p := range panels {
		t.Run(name(p), func(t *testing.T) { inspect(t, usual(), p) })
	}
}

func TestEveryScreenInEveryLanguage(t *testing.T) {
	for _, language := range shipped[1:] {
		for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7)} {
			t.Run(language+"/"+name(p), func(t *testing.T) { inspect(t, speaking(language), p) })
		}
	}
}

func TestAnExhibitsOwnLookAndReach(t *testing.T) {
	c := usual()
	c.Title, c.Reach = "Treasures of the Harbour", .55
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
	for _, p := range panels {
		short, long := min(p.Size.X, p.Size.Y), max(p.Size.X, p.Size.Y)
		r := newRig(t, only(exhibit.Slide, puzzle.Easy), p, somePictures(1))
		r.tap(image.Pt(1, 1))
		if share := 100 * r.game().board.pieces().Bounds().Dx() / short; 2*long >= 3*short && (share < 83 || share > 86) {
			t.Errorf("%v: the board is %d%% of the short side", p, share)
		}
	}
}

// targets returns everything on top that can be touched, by name.
func (r *rig) targets() map[string]image.Rectangle {
	all := map[string]image.Rectangle{}
	for _, c := range r.top().Page.Controls {
		all[c.ID] = c.Rect
	}
	if p, ok := r.top().screen.(*play); ok {
		for cell := range p.size.Cells() {
			all[fmt.Sprint("cell ", cell)] = p.board.pieces().At(cell)
		}
		if g, ok := p.board.(*place); ok {
			for slot := range min(g.tray.perPage, g.cells()) {
				all[fmt.Sprint("slot ", slot)] = g.tray.At(slot)
			}
		}
	}
	return all
}

func (r *rig) targetFaults() (faults []string) {
	k, targets := &r.kit, r.targets()
	for name, rect := range targets {
		if mm := float64(min(rect.Dx(), rect.Dy())) / k.PerMM; mm < 12 {
			faults = append(faults, fmt.Sprintf("%s is %.1f mm", name, mm))
		}
		if !rect.In(k.Stage) {
			faults = append(faults, fmt.Sprintf("%s at %v is off the stage", name, rect))
		}
		// Below 7 inches a whole panel is within a finger's reach.
		content := strings.Contains(name, " ")
		if tall := k.Screen.Dy() > k.Screen.Dx(); tall && r.panel.Inches >= 7 && !content && ui.Middle(rect).Y < k.Screen.Dy()/2 {
			faults = append(faults, name+" is in the upper half")
		}
		for other, otherRect := range targets {
			if name < other && rect.Overlaps(otherRect) {
				faults = append(faults, name+" overlaps "+other)
			}
		}
	}
	return faults
}

func (r *rig) textFaults(screen string) (faults []string) {
	page := &r.top().Page
	// A curator's words may be cut where there is more to be read elsewhere. The kiosk's own never are.
	curators := func(text string) bool {
		return slices.ContainsFunc(r.pictures[:6], func(p exhibit.Picture) bool {
			c := r.caption(p)
			return text == c.Title && screen != "reward" || text == c.Credit || text == c.Description && page.Find("read_more") != nil
		})
	}
	for i, l := range page.Labels {
		if l.Unknown || l.Cut && !curators(l.Text) && (screen != "reading" || r.panel.Inches >= 7) || !l.Rect.In(page.Screen) {
			faults = append(faults, fmt.Sprintf("%.30q is not whole: %+v", l.Text, l.Extent))
		}
		for _, other := range page.Labels[:i] {
			if l.Rect.Overlaps(other.Rect) {
				faults = append(faults, fmt.Sprintf("%.30q overlaps %.30q", l.Text, other.Text))
			}
		}
	}
	return faults
}

// colourAt paints one pixel from the first n sprites. A photograph counts as no colour that could be relied on.
func colourAt(s *scene.Scene, n int, p image.Point) (c color.NRGBA, known bool) {
	c, known = s.Ground, true
	for _, sprite := range s.Sprites[:n] {
		if !p.In(sprite.To) {
			continue
		}
		opacity := float64(sprite.Tint.A) / 255
		if sprite.Image != nil {
			mask, ok := sprite.Image.Pixels().(*image.Alpha)
			if !ok {
				known = false
				continue
			}
			at := p.Sub(sprite.To.Min).Add(sprite.From.Min)
			opacity *= float64(mask.AlphaAt(at.X, at.Y).A) / 255
		}
		sprite.Tint.A = 0xff
		c, known = ui.Mix(c, sprite.Tint, opacity), known || opacity == 1
	}
	return c, known
}

// contrastFaults measures each text against what is really painted under it, and each control's edge against its surroundings.
func (r *rig) contrastFaults() (faults []string) {
	page, s := &r.top().Page, &r.scene
	for _, l := range page.Labels {
		under := slices.IndexFunc(s.Sprites, func(sprite scene.Sprite) bool {
			return sprite.Tint == l.Ink && ui.Middle(sprite.To) == ui.Middle(l.Rect) && sprite.To.Dy()-l.Size.Y == sprite.To.Dx()-l.Size.X
		})
		if under < 0 {
			faults = append(faults, fmt.Sprintf("%q is not drawn", l.Text))
		} else if c, known := colourAt(s, under, ui.Middle(l.Rect)); !known || ui.Contrast(l.Ink, c) < 4.5 {
			faults = append(faults, fmt.Sprintf("%q has a contrast of %.1f", l.Text, ui.Contrast(l.Ink, c)))
		}
	}
	for _, c := range page.Controls {
		if edge, _ := colourAt(s, len(s.Sprites), image.Pt(c.Rect.Min.X, ui.Middle(c.Rect).Y)); c.Look != ui.Bare && ui.Contrast(edge, page.Ground) < 3 {
			faults = append(faults, fmt.Sprintf("the edge of %s has a contrast of %.1f", c.ID, ui.Contrast(edge, page.Ground)))
		}
	}
	return faults
}
