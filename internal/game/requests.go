package game

import (
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/puzzle"
)

// Request is something that the frame loop must have done elsewhere. It is one of the types below.
type Request interface{ isRequest() }

// Job asks for slow work to be run on another goroutine, and what it returns to be run in the loop.
type Job board.Job

// Sound asks for a sound to be played.
type Sound chime.Sound

// OpenCloseup asks for a picture's Closeup, in place of any that was asked for before.
// Ready is to be run in the loop, and again if a better one follows.
type OpenCloseup struct {
	Picture exhibit.Picture
	Ready   func(exhibit.Closeup)
}

// FreeMemory says that much has just fallen out of use.
type FreeMemory struct{}

// Record tells of a game that has ended.
type Record struct {
	Game     exhibit.Game
	Picture  string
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
func (Record) isRequest()      {}
func (OpenCloseup) isRequest() {}
func (FreeMemory) isRequest()  {}

// Requests returns those made since the last call.
func (a *App) Requests() []Request {
	requests := a.requests
	a.requests = nil
	return requests
}

func (a *App) request(r Request) { a.requests = append(a.requests, r) }

func (a *App) sound(s chime.Sound) {
	if a.config.Sound && !a.visit.muted {
		a.request(Sound(s))
	}
}
