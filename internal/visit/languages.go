package visit

import (
	"image"
	"slices"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/visitor"
)

// mostOnRail is how many languages can each have a control on every screen. More share one, which opens a menu.
const mostOnRail = 3

// cutRail takes a strip for the languages off a stage, or returns an empty one if they are not to be there.
func cutRail(m *ui.Metrics, languages int) image.Rectangle {
	const leastTargets = 8 // along the stage, or the games would be crowded out
	if languages < 2 || languages > mostOnRail || max(m.Stage.Dx(), m.Stage.Dy()) < leastTargets*m.MinTarget {
		return image.Rectangle{}
	}
	if m.Screen.Dy() > m.Screen.Dx() {
		return ui.CutBottom(&m.Stage, max(m.MinTarget, m.Ems(2.8))+m.Gap, 0)
	}
	return ui.CutRight(&m.Stage, max(m.MinTarget, m.Ems(5.2))+m.Gap, 0)
}

// addRail adds a control for each language, by its own name, to whichever screen is on top.
func (a *App) addRail(page *ui.Page) {
	if _, asleep := a.base.(*dark); asleep || a.rail.Empty() {
		return
	}
	controls, r := a.languages(), a.rail
	if r.Dx() > r.Dy() {
		r = ui.CutTop(&r, r.Dy()-page.Gap, 0)
		r = ui.Centred(r, image.Pt(min(r.Dx()-2*page.Gap, len(controls)*page.Ems(8)), r.Dy()))
	} else {
		r = ui.CutLeft(&r, r.Dx()-page.Gap, 0)
		ui.CutBottom(&r, page.Margin, 0)
		r = ui.CutBottom(&r, len(controls)*page.Control, 0)
	}
	if t, ok := a.base.(*attract); ok { // nothing in the invitation stays put, so nothing burns in
		r = r.Add(t.drift.Mul(float64(page.Gap) / 2).Pixel())
	}
	for i := range controls {
		controls[i].Icon = art.NoIcon
	}
	page.AddSegments(r, controls...)
}

func (a *App) languages() (controls []ui.Control) {
	for _, tag := range a.config.Languages {
		controls = append(controls, ui.Control{
			ID: tag, Icon: art.Globe, Word: a.catalog.In(tag).Name(), Voice: tag, Look: ui.ChosenIf(tag == a.visit.language),
			Do: func() {
				a.visit.language = tag
				a.speaker.Hush()
				if !a.visit.present && len(a.pictures) > 0 {
					a.wake()
				}
			},
		})
	}
	return controls
}

// secondLanguage returns the other of the exhibit's first two, if they are shown together and the visitor has one of them.
func (a *App) secondLanguage() (visitor.Language, bool) {
	offered := a.config.Languages
	i := slices.Index(offered, a.visit.language)
	if !a.config.Bilingual || len(offered) < 2 || i < 0 || i > 1 {
		return visitor.Language{}, false
	}
	return a.catalog.In(offered[1-i]), true
}
