// Package game is the kiosk's screens. Events and the time go in, and a scene
// and requests for slow work come out. It has no SDL, clock or files, so a
// seed and a script of events replay any visit.
package game

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

// Config is what staff have decided. Only Sizes may be an empty list.
type Config struct {
	Games     []exhibit.Game
	Sizes     []puzzle.Size
	Levels    []puzzle.Level
	Languages []string

	Idle time.Duration // before "Still there?"
	Turn time.Duration // 0 for no limit

	Title          string
	Logo           bool
	Ground, Accent color.NRGBA
	Reach          float64 // the fraction of the screen's height that play keeps to

	Sound, Muted bool // whether there is any, and whether it starts off
	Invert       bool // arrows steer the gap
	// ArrowsAlone lists the sources that have no select.
	ArrowsAlone []input.Source
}

// screen is one of the things that can fill the panel.
type screen interface {
	// compose lays out what stays still. It runs only when something has changed.
	compose(*ui.Page)
	// handle takes the fingers that are on no control, and every key. It reports
	// whether it used a key, which otherwise moves the focus.
	handle(input.Event) bool
	// update does what is due by the clock.
	update()
	// draw adds what moves, and changes nothing.
	draw(*scene.Scene)
}

// App is the whole of what a visitor sees. It is for one goroutine.
type App struct {
	// InHand hears the key of each picture that a screen starts to lay out.
	InHand func(key string)

	config   Config
	panel    ui.Panel
	pictures []exhibit.Picture
	book     *lang.Book
	rng      *rand.Rand

	clock    ui.Clock
	kit      ui.Kit
	theme    ui.Theme // the exhibit's own
	say      lang.Language
	views    ui.Views
	requests []Request
	stale    bool // the pages must be composed again

	visit     visit
	hands     ui.Hands
	base      layer
	sheet     layer // over the base, if it has a screen
	notice    ui.Page
	entrance  ui.Motion
	solving   *slide // the board that a Solution is for
	closed    bool   // outside opening hours
	footer    bool   // the invitation leaves room for a control below it
	attracted int    // rounds, in all, so that each picture has its turn
}

// layer is a screen with its page.
type layer struct {
	ui.Layer
	screen screen
}

// New returns an App that waits for a Panel and its Pictures.
func New(config Config, book *lang.Book, rng *rand.Rand) *App {
	a := &App{InHand: func(string) {}, rng: rng, kit: ui.Kit{Type: text.NewSetter(), Shapes: art.NewShapes()}}
	a.Configure(config, book)
	return a
}

// Configure changes the settings. A visit in progress goes on, and a game keeps its board.
func (a *App) Configure(config Config, book *lang.Book) {
	a.config, a.book, a.say, a.hands.NoSelect, a.stale = config, book, lang.Language{}, config.ArrowsAlone, true
	a.theme = ui.NewTheme(config.Ground, config.Accent)
	if !a.visit.present {
		a.endVisit()
	} else if !slices.Contains(config.Levels, a.visit.choice.level) {
		a.visit.choice.level = config.Levels[0]
	}
}

// Kit returns the fonts and shapes, for other screens to share.
func (a *App) Kit() ui.Kit { return a.kit }

// Handle takes an event from an input.Stream. A move happens at once; the picture catches up.
func (a *App) Handle(e input.Event) {
	a.clock.Now = e.Time
	if !a.ready() {
		return
	}
	if a.stale = a.hands.Note(e) || a.stale; ui.Begins(e) {
		a.visit.active = e.Time
	}
	a.refresh()
	l := a.top()
	a.hands.Route(&l.Layer, e, l.screen.handle)
	a.refresh()
}

// Update moves time on and returns the work to be done elsewhere. The slice is valid until the next call.
func (a *App) Update(now time.Duration) []Request {
	a.clock.Begin(now)
	a.refresh()
	if a.ready() {
		a.keepTime()
		a.top().screen.update()
		for a.stale { // a new screen sets its own alarms
			a.refresh()
			a.top().screen.update()
		}
	}
	if missing, changed := a.views.Order(); changed {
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
	if !a.ready() {
		return
	}
	a.base.Draw(s)
	if a.base.screen.draw(s); a.sheet.screen != nil {
		ui.Dim(s)
		a.sheet.Draw(s)
		a.sheet.screen.draw(s)
	}
	if _, playing := a.top().screen.(*play); !playing { // in play, the arrows are the game's
		a.hands.DrawFocus(&a.top().Layer, s)
	}
	a.notice.Draw(s)
	ui.Veil(s, 1-a.entrance.Out(a.clock.Now))
}

func (a *App) ready() bool { return a.panel.Size.X > 0 }

func (a *App) top() *layer {
	if a.sheet.screen != nil {
		return &a.sheet
	}
	return &a.base
}

// show changes the screen. Fingers that are down mean nothing to the new one.
func (a *App) show(s screen) {
	a.leavePlay()
	a.closeSheet()
	a.base.reset(s)
	a.entrance = a.flourish(220 * time.Millisecond)
}

func (l *layer) reset(s screen) {
	l.screen = s
	l.Release()
}

// flourish starts a motion that a visitor who wants less motion does without.
func (a *App) flourish(length time.Duration) ui.Motion {
	if a.visit.lessMotion {
		return ui.Motion{}
	}
	return a.clock.Start(length)
}

func (a *App) refresh() {
	if !a.stale || !a.ready() {
		return
	}
	a.stale = false
	a.dress()
	a.views.Begin()
	for _, l := range [...]*layer{&a.base, &a.sheet} {
		if l.Page.Reset(&a.kit); l.screen != nil {
			l.screen.compose(&l.Page)
		}
	}
	a.notice.Reset(&a.kit)
	a.composeNotice(&a.notice)
	a.views.End()
}

// largeText is how much larger "Larger text" is.
const largeText = 1.25

// dress fits the kit to the panel and to the visitor's language and aids.
func (a *App) dress() {
	v, k := &a.visit, &a.kit
	if a.say.Tag != v.language {
		a.say = a.book.In(v.language)
		k.Language, k.Mirrored = v.language, text.RightToLeft(a.say.Name())
	}
	scale, reach := 1.0, a.config.Reach
	if v.largeText {
		scale = largeText
	}
	if !v.present {
		reach = 1 // an invitation is for seeing, and a touch anywhere takes it up
	}
	k.Metrics = ui.NewMetrics(a.panel.Size, a.panel.Inches, reach, scale)
	if k.Theme = a.theme; v.highContrast {
		k.Theme, k.Line = ui.HighContrast(), k.Line+1
	}
}
