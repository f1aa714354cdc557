package visit

import (
	"slices"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/visitor"
)

// mostNamed is how many languages the invitation names at once, and have a control during a game. More share one in its menu.
const mostNamed = 3

func (a *App) languages() (controls []ui.Control) {
	for _, tag := range a.config.Languages {
		controls = append(controls, ui.Control{
			ID: tag, Icon: art.Globe, Word: a.catalog.In(tag).Name(), Voice: tag, Look: ui.ChosenIf(tag == a.visit.language),
			Do: func() {
				a.visit.language = tag
				a.speaker.Hush()
			},
		})
	}
	return controls
}

// languageControl returns none for one language. Of two it is named after the other, and for more it opens a menu.
func (a *App) languageControl() []ui.Control {
	all := a.languages()
	switch len(all) {
	case 1:
		return nil
	case 2:
		other := all[max(0, slices.IndexFunc(all, func(c ui.Control) bool { return c.Look != ui.Chosen }))]
		other.ID = "language"
		return []ui.Control{quiet(other)}
	}
	return []ui.Control{quiet(a.control("language", art.Globe, func() { a.ask("language", a.languages) }))}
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
