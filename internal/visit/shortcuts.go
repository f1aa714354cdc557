package visit

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/speech"
)

// These are for a front end that is not a kiosk. The Host must have been updated with a panel.

// Play starts a visit at a picture's puzzle.
func (a *App) Play(picture exhibit.Picture) {
	if !a.visit.present {
		a.wake()
	}
	a.visit.choice.race = false
	a.deal(picture)
}

// ShowStory is Play, and then "About this picture". The function that it returns says where the label is, as last composed.
func (a *App) ShowStory(picture exhibit.Picture) (label func() image.Rectangle) {
	a.Play(picture)
	s := newAbout(a.plays()[0])
	a.show(s)
	return func() image.Rectangle {
		page := &a.screens.Top().Page
		room := page.Flip(s.layout().words)
		var used image.Rectangle
		for _, text := range page.Labels {
			used = used.Union(text.Rect.Intersect(room))
		}
		return image.Rect(room.Min.X, used.Min.Y, room.Max.X, used.Max.Y).Inset(-page.Gap)
	}
}

// News returns what has changed on the screen, for a visitor's own screen reader. While speech is on, that says it instead.
func (a *App) News() []speech.Passage { return a.reader.News() }

// StartSpeech is for a control outside the screen.
func (a *App) StartSpeech() {
	a.startSpeech()
	a.host.Invalidate()
}
