// Package uitest holds real pages to the rules of the look, and takes pictures of them.
package uitest

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// Panel returns a touchscreen of a size in pixels and inches.
func Panel(w, h int, inches float64) ui.Panel {
	return ui.Panel{Size: image.Pt(w, h), Inches: inches, MaxImage: 2048, Touch: true}
}

// Panels returns screens from the smallest to the largest, wide, tall and square.
func Panels() []ui.Panel {
	return []ui.Panel{
		Panel(480, 320, 3.5), Panel(320, 480, 3.5), Panel(800, 480, 5), Panel(800, 480, 7), Panel(480, 800, 7), Panel(720, 1280, 7),
		Panel(1280, 720, 7), Panel(720, 720, 4), Panel(1024, 768, 15), Panel(1920, 1080, 43), Panel(1080, 1920, 43), Panel(3840, 2160, 55),
	}
}

// Name names a panel, for a subtest.
func Name(p ui.Panel) string { return fmt.Sprintf("%dx%d@%v", p.Size.X, p.Size.Y, p.Inches) }

var fonts = map[text.FontFile]text.LoadedFont{}

// Font loads a font once for all tests, which therefore must not run in parallel.
func Font(file text.FontFile) text.LoadedFont {
	if _, ok := fonts[file]; !ok {
		fonts[file] = text.Load(file)
	}
	return fonts[file]
}

// Targets returns where a page's controls are, by their IDs.
func Targets(page *ui.Page) map[string]image.Rectangle {
	all := map[string]image.Rectangle{}
	for _, c := range page.Controls {
		all[c.ID] = c.Rect
	}
	return all
}

// TargetFaults lists the targets that are too small, off the stage or on top of one another.
func TargetFaults(m ui.Metrics, targets map[string]image.Rectangle) (faults []string) {
	for name, rect := range targets {
		if mm := float64(min(rect.Dx(), rect.Dy())) / m.PerMM; mm < 12 {
			faults = append(faults, fmt.Sprintf("%s is %.1f mm", name, mm))
		}
		if !rect.In(m.Stage) {
			faults = append(faults, fmt.Sprintf("%s at %v is off the stage", name, rect))
		}
		for other, otherRect := range targets {
			if name < other && rect.Overlaps(otherRect) {
				faults = append(faults, name+" overlaps "+other)
			}
		}
	}
	return faults
}

// TextFaults lists the texts that overlap, lack a character, or are cut without leave.
func TextFaults(page *ui.Page, mayBeCut func(text string) bool) (faults []string) {
	for i, l := range page.Labels {
		if l.Unknown || l.Cut && !mayBeCut(l.Text) || !l.Rect.In(page.Screen) {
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

// ColourAt paints one pixel from the first n sprites. A photograph counts as no colour that could be relied on.
func ColourAt(s *scene.Scene, n int, p image.Point) (c color.NRGBA, known bool) {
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
			if sprite.UpsideDown {
				at = sprite.From.Min.Add(sprite.From.Max).Sub(at).Sub(ui.Square(1))
			}
			opacity *= float64(mask.AlphaAt(at.X, at.Y).A) / 255
		}
		sprite.Tint.A = 0xff
		c, known = ui.Mix(c, sprite.Tint, opacity), known || opacity == 1
	}
	return c, known
}

// ContrastFaults measures each text against what is really painted under it, and each control's edge against its surroundings.
func ContrastFaults(page *ui.Page, s *scene.Scene) (faults []string) {
	for _, l := range page.Labels {
		if c := page.ControlAt(ui.Middle(l.Rect)); c != nil && c.Look == ui.Dormant {
			continue
		}
		under := slices.IndexFunc(s.Sprites, func(sprite scene.Sprite) bool {
			return sprite.Tint == l.Ink && ui.Middle(sprite.To) == ui.Middle(l.Rect) && sprite.To.Dy()-l.Size.Y == sprite.To.Dx()-l.Size.X
		})
		if under < 0 {
			faults = append(faults, fmt.Sprintf("%q is not drawn", l.Text))
		} else if c, known := ColourAt(s, under, ui.Middle(l.Rect)); !known || ui.Contrast(l.Ink, c) < 4.5 {
			faults = append(faults, fmt.Sprintf("%q has a contrast of %.1f", l.Text, ui.Contrast(l.Ink, c)))
		}
	}
	for _, c := range page.Controls {
		boxed := c.Look != ui.Bare && c.Look != ui.Quiet && c.Look != ui.Segment && c.Look != ui.Dormant
		if edge, _ := ColourAt(s, len(s.Sprites), image.Pt(c.Rect.Min.X, ui.Middle(c.Rect).Y)); boxed && ui.Contrast(edge, page.Ground) < 3 {
			faults = append(faults, fmt.Sprintf("the edge of %s has a contrast of %.1f", c.ID, ui.Contrast(edge, page.Ground)))
		}
	}
	return faults
}
