//go:build js

package main

import (
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/visit"
)

// speaker has web/sound.js say things.
type speaker struct {
	serial int               // of the latest utterance
	done   func(spoken bool) // nil unless it is being said
	// isInviting is set once the invitation has been told, as it would otherwise be at every round.
	isInviting bool
}

func (s *speaker) speak(request visit.Speak) {
	s.serial++
	s.done = request.Done
	post("speak", map[string]any{
		"serial": s.serial, "passages": listOf(request.Passages), "recording": request.Recording, "script": listOf(request.Script),
		"volume": float64(request.Volume) / 100, "speed": request.Speed,
	})
}

func (s *speaker) finish(serial int, spoken bool) {
	if done := s.done; serial == s.serial && done != nil {
		s.done = nil
		done(spoken)
	}
}

func (s *speaker) hush() {
	s.done = nil
	post("hush", map[string]any{})
}

// tell passes what has changed on the screen to the visitor's own screen reader.
func (s *speaker) tell(app *visit.App) {
	if news := app.News(); len(news) > 0 && (app.Visited() || !s.isInviting) {
		s.isInviting = !app.Visited()
		post("news", map[string]any{"passages": listOf(news)})
	}
}

func listOf(passages []speech.Passage) (list []any) {
	for _, p := range passages {
		list = append(list, map[string]any{"text": p.Text, "language": p.Language})
	}
	return list
}
