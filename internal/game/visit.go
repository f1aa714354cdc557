package game

import (
	"image"
	"slices"
	"strconv"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

// warning is how long a visitor is given before a time-out takes effect.
const warning = 20 * time.Second

// visit is all that belongs to one visitor, and is forgotten when they leave.
type visit struct {
	present        bool
	began, active  time.Duration
	turnLeft       int // seconds, once the end of the turn is being announced
	language       string
	choice         choice
	page           int            // of the gallery
	knows          []exhibit.Game // those in which they have made a move
	muted, numbers bool

	largeText, highContrast, lessMotion bool
}

// choice is what to play. A zero size leaves it to the game and the level.
type choice struct {
	game  *rules
	level puzzle.Level
	size  puzzle.Size
}

func (a *App) freshVisit() visit {
	return visit{language: a.config.Languages[0], muted: a.config.Muted}
}

func (a *App) endVisit() {
	a.leavePlay()
	a.visit = a.freshVisit()
	if a.closed {
		a.show(&dark{app: a})
	} else {
		a.show(&attract{app: a})
	}
}

// Dismiss ends any visit at once.
func (a *App) Dismiss() { a.endVisit() }

// Visited reports whether someone is playing.
func (a *App) Visited() bool { return a.visit.present }

// SetClosed makes the screen dark whenever nobody is playing. A touch still wakes it.
func (a *App) SetClosed(closed bool) {
	if changed := closed != a.closed; changed {
		if a.closed = closed; !a.visit.present {
			a.endVisit()
		}
	}
}

// SetFooter has the invitation leave room for one control at the bottom.
func (a *App) SetFooter(on bool) { a.stale, a.footer = a.stale || on != a.footer, on }

// dark is the screen outside opening hours. It never changes, so nothing is drawn.
type dark struct {
	still
	app *App
}

func (d *dark) compose(page *ui.Page) { page.Panel(page.Screen, 0, ui.Black) }

func (d *dark) handle(e input.Event) bool { return d.app.wakeOn(e) }

func (a *App) wakeOn(e input.Event) bool {
	if ui.Begins(e) && len(a.pictures) > 0 {
		a.wake()
	}
	return true
}

// wake starts a visit. The touch or press that did it does nothing else.
func (a *App) wake() {
	a.visit = a.freshVisit()
	v := &a.visit
	v.present, v.began, v.active = true, a.clock.Now, a.clock.Now
	v.choice = choice{game: a.games()[0], level: a.config.Levels[0]}
	if len(a.config.Sizes) > 0 {
		v.choice.size = a.config.Sizes[0]
	}
	if a.hasChoices() {
		a.show(newGallery(a))
	} else {
		a.deal(a.pictures[0])
	}
}

func (a *App) hasChoices() bool {
	return max(len(a.pictures), len(a.games()), len(a.config.Levels), len(a.config.Sizes)) > 1
}

// goHome returns to the choices, or ends the visit if there are none.
func (a *App) goHome() {
	if a.hasChoices() {
		a.show(newGallery(a))
	} else {
		a.endVisit()
	}
}

// games returns those on offer that the visitor has the means to play.
func (a *App) games() (offered []*rules) {
	// Staff who offer only a game that needs select have surely fitted one.
	noSelect := a.hands.ArrowsAlone() || a.hands.SelectInDoubt() && len(a.config.Games) > 1
	for _, name := range a.config.Games {
		if r := rulesOf(name); !r.needsSelect || !noSelect {
			offered = append(offered, r)
		}
	}
	if len(offered) == 0 {
		return []*rules{rulesOf(exhibit.Slide)}
	}
	return offered
}

// sizes returns those that a visitor may choose among for a game.
func (a *App) sizes(game *rules) []puzzle.Size {
	if len(a.config.Sizes) > 0 {
		return a.config.Sizes
	}
	return game.sizes
}

// after returns the item that follows another, going round, or the second if it is not there.
func after[T comparable](items []T, item T) T {
	return items[(max(0, slices.Index(items, item))+1)%len(items)]
}

// keepTime ends a visit that has been abandoned or has had its turn.
func (a *App) keepTime() {
	v := &a.visit
	if !v.present {
		return
	}
	if end := v.began + a.config.Turn; a.config.Turn > 0 && a.clock.Reached(end-warning) {
		if a.countDown(&v.turnLeft, end) {
			return
		}
	} else if v.turnLeft != 0 { // staff have lengthened it
		v.turnLeft, a.stale = 0, true
	}
	if _, asking := a.sheet.screen.(*stillThere); !asking && a.clock.Reached(v.active+a.config.Idle) {
		a.openSheet(&stillThere{app: a, end: v.active + a.config.Idle + warning})
	}
}

// countDown keeps seconds at the whole seconds left until end, and then ends the visit and says so.
func (a *App) countDown(seconds *int, end time.Duration) (ended bool) {
	left := int((end - a.clock.Now + time.Second - 1) / time.Second)
	if left <= 0 {
		a.endVisit()
		return true
	}
	a.clock.Reached(end - time.Duration(left-1)*time.Second)
	if left != *seconds {
		*seconds, a.stale = left, true
	}
	return false
}

// composeNotice announces the end of a turn, without stopping the game.
func (a *App) composeNotice(page *ui.Page) {
	if a.visit.turnLeft == 0 {
		return
	}
	style := ui.Style{Font: text.Bold, Ems: 1.1, Ink: page.OnAccent}
	words, height := a.say.Say("turn_ends"), page.Ems(2)
	width := page.Measure(words, image.Pt(page.Stage.Dx()-page.Ems(7), height), style).X + page.Ems(6)
	stage := page.Stage
	r := ui.Centred(ui.CutTop(&stage, height+page.Gap, 0), image.Pt(width, height))
	page.Panel(r, height/2, page.Accent)
	page.Symbol(art.People, ui.CutLeft(&r, page.Ems(2.8), 0).Inset(page.Ems(.3)), page.OnAccent)
	count := ui.CutRight(&r, page.Ems(2.8), 0)
	page.Text(words, r, style)
	style.Align = text.Centre
	page.Text(strconv.Itoa(a.visit.turnLeft), count, style)
}

// stillThere asks an idle visitor to show that they have not left.
type stillThere struct {
	still
	app  *App
	end  time.Duration
	left int
}

// update takes any touch for an answer, even one that never becomes a tap on the control.
func (s *stillThere) update() {
	if a := s.app; a.visit.active >= s.end-warning {
		a.closeSheet()
	} else {
		a.countDown(&s.left, s.end)
	}
}

func (s *stillThere) handle(e input.Event) bool {
	if ui.Begins(e) {
		s.app.closeSheet()
	}
	return true
}

func (s *stillThere) compose(page *ui.Page) {
	a := s.app
	lines := []ui.Line{
		{Text: a.say.Say("still_there"), Style: ui.Style{Font: text.Serif, Ems: 2, Lines: 1, Align: text.Centre, Ink: page.Ink}},
		{Text: strconv.Itoa(s.left), Style: ui.Style{Font: text.Bold, Ems: 4, Align: text.Centre, Ink: page.Accent}},
	}
	r := sheetCard(page, image.Pt(page.Ems(22), page.Ems(8.6)+page.Control))
	page.Add(ui.Control{ID: "stay", Icon: art.Play, Word: a.say.Say("keep_playing"), Look: ui.Primary, Do: a.closeSheet}, ui.CutBottom(&r, page.Control, 0))
	page.Column(r, lines...)
}
