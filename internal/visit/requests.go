package visit

import (
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/puzzle"
)

// Request is something that the frame loop must have done elsewhere. It is one of the types below.
type Request interface{ isRequest() }

// Job asks for slow work to be run on another goroutine, and what it returns to be run in the loop.
type Job game.Job

// Sound asks for a sound to be played.
type Sound chime.Sound

// Speak asks for something to be said, in place of anything that is being.
// Done is to be run in the loop when it ends, and told false if it could not be spoken.
type Speak struct {
	speech.Utterance
	speech.Manner
	Done func(spoken bool)
}

// Hush asks for speech to stop.
type Hush struct{}

// OpenCloseup asks for a picture's Closeup, in place of any that was asked for before.
// Ready is to be run in the loop, and again if a better one follows.
type OpenCloseup struct {
	Picture exhibit.Picture
	Ready   func(exhibit.Closeup)
}

// FreeMemory says that much has just fallen out of use.
type FreeMemory struct{}

// KeepJigsaw asks for one to be stored in place of any other, or with nil for none.
type KeepJigsaw struct{ Jigsaw *Jigsaw }

// Began tells that a visit has.
type Began struct{}

// Ended tells of a visit, after the Records of its games.
type Ended struct {
	// Duration is up to the last touch or press.
	Duration time.Duration
	Language string
	Uses
}

// Uses are what a visitor has used besides the games.
type Uses struct{ Label, Details, Listen, Speech, Aids bool }

// Record tells of a game that has ended.
type Record struct {
	Game    puzzle.Game
	Picture string
	// Title is in the exhibit's own language.
	Title    string
	Bundled  bool
	Size     puzzle.Size
	Level    puzzle.Level
	Language string
	Players  int // 2 in a race, where each has a Record
	Moves    int
	Hints    int
	Duration time.Duration
	// Won is false for a game that was left. Shown is true if "Show me" finished it.
	Won, Shown bool
}

func (Job) isRequest()         {}
func (Sound) isRequest()       {}
func (Speak) isRequest()       {}
func (Hush) isRequest()        {}
func (Record) isRequest()      {}
func (Began) isRequest()       {}
func (Ended) isRequest()       {}
func (OpenCloseup) isRequest() {}
func (FreeMemory) isRequest()  {}
func (KeepJigsaw) isRequest()  {}

// Requests returns those made since the last call.
func (a *App) Requests() []Request {
	requests := a.requests
	a.requests = nil
	return requests
}

func (a *App) request(r Request) { a.requests = append(a.requests, r) }

// sound plays a chime, unless speech is on, which it would get in the way of.
func (a *App) sound(s chime.Sound) {
	if a.config.Sound && !a.visit.muted && !a.reader.On() {
		a.request(Sound(s))
	}
}
