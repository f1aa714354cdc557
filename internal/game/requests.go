package game

import (
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/text"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// Request is work that the frame loop must have done elsewhere. It is one of the types below.
type Request interface{ isRequest() }

// Render lists every view that is wanted and missing, in place of the last
// list. Each result goes to App.Rendered.
type Render []exhibit.View

// LoadFont asks for text.Load, whose result goes to App.AddFont.
type LoadFont text.FontFile

// Record tells of a game that has ended.
type Record struct {
	Game     exhibit.Game
	Picture  string
	Size     puzzle.Size
	Level    puzzle.Level
	Moves    int
	Duration time.Duration
}

func (Render) isRequest()   {}
func (LoadFont) isRequest() {}
func (Record) isRequest()   {}

func (a *App) request(r Request) { a.requests = append(a.requests, r) }

// SetPanel gives the screen's size, at the start and whenever it changes.
func (a *App) SetPanel(p Panel) {
	if p != a.panel {
		a.panel, a.kit.Metrics, a.stale = p, ui.NewMetrics(p.Size, p.Inches), true
	}
}

// SetPictures gives the exhibit, which must not be empty. A game in progress keeps its picture.
func (a *App) SetPictures(pictures []exhibit.Picture) { a.pictures = pictures }

// Rendered takes a result of Render. One that is no longer wanted is dropped.
func (a *App) Rendered(r exhibit.Rendering) { a.stale = a.views.receive(r) || a.stale }

// AddFont takes the result of LoadFont.
func (a *App) AddFont(f text.LoadedFont) {
	a.kit.Type.Add(f)
	a.stale = true
}
