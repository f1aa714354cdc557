package game

import (
	"reflect"
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

// Request is work that the frame loop must have done elsewhere. It is one of the types below.
type Request interface{ isRequest() }

// Render lists every view that is wanted and missing, in place of the last
// list. Each result goes to App.Rendered.
type Render []exhibit.View

// LoadFont asks for text.Load, whose result goes to App.AddFont.
type LoadFont text.FontFile

// Solve asks for puzzle.Plan, whose result goes to App.Solved.
type Solve struct{ Board puzzle.Board }

// Solution is the result of Solve.
type Solution struct {
	Board    puzzle.Board
	Path     puzzle.Path
	Shortest bool
}

// Sound asks for a sound to be played.
type Sound chime.Sound

// Record tells of a game that has ended.
type Record struct {
	Game     exhibit.Game
	Picture  string
	Size     puzzle.Size
	Level    puzzle.Level
	Language string
	Moves    int
	Hints    int
	Duration time.Duration
	// Won is false for a game that was left. Shown is true if "Show me" finished it.
	Won, Shown bool
}

func (Render) isRequest()   {}
func (LoadFont) isRequest() {}
func (Solve) isRequest()    {}
func (Sound) isRequest()    {}
func (Record) isRequest()   {}

func (a *App) request(r Request) { a.requests = append(a.requests, r) }

func (a *App) sound(s chime.Sound) {
	if a.config.Sound && !a.visit.muted {
		a.request(Sound(s))
	}
}

// Solved takes the result of Solve. One for a position that has been left is dropped.
func (a *App) Solved(s Solution) {
	if a.solving != nil {
		a.solving.receive(s)
	}
}

// SetPanel gives the screen's size, at the start and whenever it changes.
func (a *App) SetPanel(p ui.Panel) {
	if p != a.panel {
		a.panel, a.stale = p, true
	}
}

// SetPictures gives the exhibit, which must not be empty. Nothing changes
// under a visitor's fingers: a game keeps its picture, and the gallery its page.
func (a *App) SetPictures(pictures []exhibit.Picture) {
	a.pictures = pictures
	if t, ok := a.base.screen.(*attract); ok && t.round > 0 &&
		!slices.ContainsFunc(pictures, func(p exhibit.Picture) bool { return reflect.DeepEqual(p, t.picture) }) {
		t.startRound() // a picture that has been taken down or corrected goes at once
	}
}

// Rendered takes a result of Render. One that is no longer wanted is dropped.
func (a *App) Rendered(r exhibit.Rendering) { a.stale = a.views.Receive(r) || a.stale }

// AddFont takes the result of LoadFont.
func (a *App) AddFont(f text.LoadedFont) {
	a.kit.Type.Add(f)
	a.stale = true
}
