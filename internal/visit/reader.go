package visit

import (
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/visit/reader"
	"puzzlekiosk/internal/visit/reader/gesture"
	"puzzlekiosk/internal/words/visitor"
)

// SpeechKeys are the names of keys that mean nothing else.
type SpeechKeys struct {
	// Speech starts speech, and then repeats.
	Speech []string
	// These are a keypad's.
	HeadphonesIn, HeadphonesOut, Volume []string
}

// addReader joins the screen reader to the visit.
func (a *App) addReader() {
	a.speaker = &reader.Speaker{Start: a.speak, Stop: func() { a.request(Hush{}) }, OnEnd: a.utteranceEnded}
	a.reader = reader.New(reader.Options{
		Host: a.host, Screens: a.screens, Speaker: a.speaker,
		Language:       func() visitor.Language { return a.say },
		UsesHeldArrows: a.usesHeldArrows,
		OnStart:        a.startSpeech, OnStop: a.stopSpeech, OnGesture: a.noteGesture,
	})
	a.screens.Settled = a.reader.Narrate
}

func (a *App) speak(u speech.Utterance, done func(spoken bool)) {
	u.Language = a.visit.language
	a.request(Speak{Utterance: u, Manner: a.visit.manner, Done: done})
}

func (a *App) utteranceEnded(spoken bool) {
	a.visit.heard = a.clock.Now
	a.host.Invalidate()
	if !spoken {
		a.loseVoice()
	}
}

func (a *App) usesHeldArrows(screen ui.Screen) bool {
	if screen != a.base {
		return false
	}
	switch s := screen.(type) {
	case *gallery:
		return s.pages() > 1
	case *zoomScreen:
		return true
	}
	return a.needsSight()
}

func (a *App) noteGesture(kind gesture.Kind) {
	a.visit.active = a.clock.Now
	if kind == gesture.Tap {
		a.explainToOnlookers()
	}
}

// offerToReader reports whether an event is kept from the screens.
func (a *App) offerToReader(e input.Event) bool {
	if !a.offersSpeech() || a.screens.Len() == 0 {
		return false
	}
	if a.reader.On() && e.Kind == input.Down {
		a.stopShowing() // as any touch would, had it reached the screen
	}
	return a.speechKey(e) || a.reader.Handle(e)
}

func (a *App) stopShowing() {
	for _, p := range a.plays() {
		if p.coach.showing {
			p.coach.stop()
		}
	}
}

// speechKey reports whether an event is the press of one of the SpeechKeys, and acts on it.
func (a *App) speechKey(e input.Event) bool {
	if !ui.Pressed(e, input.KeyOther) {
		return false
	}
	keys := a.config.SpeechKeys
	starts := slices.Contains(keys.Speech, e.Name) || slices.Contains(keys.HeadphonesIn, e.Name)
	switch {
	case slices.Contains(keys.HeadphonesOut, e.Name):
		a.speaker.Hush()
		a.stopSpeech()
	case slices.Contains(keys.Volume, e.Name) && a.reader.On():
		a.speaker.Hush()
		a.stepVolume()
	case starts && a.reader.On():
		a.reader.Repeat()
	case starts:
		a.startSpeech()
	default:
		return false
	}
	return true
}
