// Package game is the kiosk's screens. Events and the time go in, and a scene
// and requests for slow work come out. It has no SDL, clock or files, so a
// seed and a script of events replay any visit.
package game

import (
	"image"
	"image/color"
	"math/rand/v2"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/text"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words"
	"puzzlekiosk/puzzle"
)

// Config is what staff have decided.
type Config struct {
	Sizes  []puzzle.Size
	Levels []puzzle.Level
	// Invert makes arrows steer the gap.
	Invert bool
}

// Panel describes the screen, after rotation.
type Panel struct {
	Size   image.Point
	Inches float64 // 0 if unknown
	// MaxImage is the longest side that the graphics card can draw.
	MaxImage int
}

// App is the whole of what a visitor sees. It is for one goroutine.
type App struct {
	config   Config
	panel    Panel
	pictures []exhibit.Picture
	rng      *rand.Rand

	clock   ui.Clock
	kit     ui.Kit
	say     words.Language
	page    ui.Page
	presses ui.Presses
	stale   bool // the page must be composed again
	views   views

	play     *play
	requests []Request
}

// New returns an App that waits for a Panel and its Pictures.
func New(config Config, book *words.Book, rng *rand.Rand) *App {
	theme := ui.NewTheme(color.NRGBA{0x17, 0x1a, 0x20, 0xff}, color.NRGBA{0xf2, 0xb6, 0x4c, 0xff})
	return &App{
		config: config, rng: rng, say: book.In("en"),
		kit: ui.Kit{Theme: theme, Type: text.NewSetter(), Shapes: art.NewShapes(), Language: "en"},
	}
}

// Handle takes an event from an input.Stream. A move happens at once; the picture catches up.
func (a *App) Handle(e input.Event) {
	a.clock.Now = e.Time
	if a.play == nil {
		return
	}
	if e.Kind.IsKey() || !a.presses.Handle(&a.page, e) {
		a.play.handle(e)
	}
	a.refresh()
}

// Update moves time on and returns the work to be done elsewhere. The slice is valid until the next call.
func (a *App) Update(now time.Duration) []Request {
	a.clock.Begin(now)
	if a.play == nil && len(a.pictures) > 0 && a.panel.Size.X > 0 {
		a.deal(a.pictures[0])
	}
	if a.play != nil {
		a.refresh()
	}
	if missing, changed := a.views.order(); changed {
		a.request(Render(missing))
	}
	for _, file := range a.kit.Type.Wanted() {
		a.request(LoadFont(file))
	}
	requests := a.requests
	a.requests = a.requests[:0]
	return requests
}

// Next returns when Update is next needed, if nothing happens before.
func (a *App) Next() time.Duration { return a.clock.Next() }

// Draw describes the frame. It changes nothing.
func (a *App) Draw(s *scene.Scene) {
	s.Reset(a.kit.Ground)
	if a.play != nil {
		a.page.Draw(s)
		a.presses.Draw(&a.page, s)
		a.play.draw(s)
	}
}

func (a *App) refresh() {
	if a.stale {
		a.stale = false
		a.page.Reset(&a.kit)
		a.views.begin()
		a.play.compose(&a.page)
		a.views.end()
	}
}

func (a *App) deal(picture exhibit.Picture) {
	size := puzzle.Size{Cols: 3, Rows: 3}
	if len(a.config.Sizes) > 0 {
		size = a.config.Sizes[0]
	}
	a.play, a.stale = newPlay(a, picture, size, a.config.Levels[0]), true
}

func (a *App) dealNext() {
	next := 0
	for i, p := range a.pictures {
		if p.Name == a.play.picture.Name {
			next = (i + 1) % len(a.pictures)
		}
	}
	a.deal(a.pictures[next])
}
