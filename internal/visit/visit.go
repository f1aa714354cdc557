package visit

import (
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// visit is all that belongs to one visitor, and is forgotten when they leave.
type visit struct {
	present       bool
	began, active time.Duration
	heard         time.Duration // when speech last came to its end
	left          ui.Countdown  // of the visit's limit; its Seconds are 0 until that is near

	language   string
	choice     choice
	raceLevels [racers]puzzle.Level
	finished   map[string]bool // the pictures, by name
	page       int             // of the gallery
	uses       Uses
	knows      []puzzle.Game // those in which they have made a move
	// isAcross is set if whoever acted last in a race sits across the table.
	isAcross bool

	muted, numbers          bool
	largeText, highContrast bool
	manner                  speech.Manner
}

// choice is what to play.
type choice struct {
	game *rules
	difficulty
	race bool
}

func (a *App) resetVisit() {
	a.visit = visit{language: a.config.Languages[0], muted: a.config.Muted, manner: a.config.Speech, finished: map[string]bool{}}
	a.clock.ReduceMotion = false
}

// EndVisit forgets any visitor, and returns to the invitation.
func (a *App) EndVisit() {
	a.leavePlay()
	if v := &a.visit; v.present {
		a.request(Ended{Duration: max(v.active, v.heard) - v.began, Language: v.language, Uses: v.uses})
	}
	a.announce("speech_ends")
	farewell := a.reader.TurnOff()
	a.resetVisit()
	if a.closed {
		a.show(&dark{app: a})
	} else {
		a.show(&attract{app: a})
	}
	a.speaker.Say(speech.Utterance{Passages: farewell})
}

// MakeWayForStaff is EndVisit. Their own way in, with no move made, is not counted as a visit.
func (a *App) MakeWayForStaff() {
	a.visit.present = a.visit.present && len(a.visit.knows) > 0
	a.EndVisit()
}

// noteUses is for each update of a visit.
func (a *App) noteUses() {
	v := &a.visit
	v.uses.Speech = v.uses.Speech || a.reader.On()
	v.uses.Aids = v.uses.Aids || v.largeText || v.highContrast || a.clock.ReduceMotion
	switch s := a.base.(type) {
	case *story:
		v.uses.Label = v.uses.Label || !s.isReward || s.pager.current > 0
	case *zoomScreen:
		v.uses.Details = v.uses.Details || s.detail != noDetail
	}
}

// Visited reports whether someone is playing.
func (a *App) Visited() bool { return a.visit.present }

// dark is the screen outside opening hours. It never changes, so nothing is drawn.
type dark struct {
	ui.Static
	app *App
}

func (d *dark) Compose(page *ui.Page) { page.Panel(page.Screen, 0, ui.Black) }

func (d *dark) Handle(e input.Event) bool { return d.app.wakeOn(e) }

func (a *App) wakeOn(e input.Event) bool {
	if ui.Begins(e) && len(a.pictures) > 0 {
		a.wake()
		a.begin()
	}
	return true
}

// wake starts a visit. The caller shows its first screen, on which the touch or press that did it does nothing.
func (a *App) wake() {
	v := &a.visit
	a.request(Began{})
	v.present = true
	v.began = a.clock.Now
	v.active = a.clock.Now
	v.choice.level = a.config.Levels[0]
	a.chooseGame(a.games()[0])
}

// begin shows the choices, or the only puzzle if there are none.
func (a *App) begin() {
	a.keepChoiceOnOffer()
	if a.hasChoices() {
		a.show(newGallery(a))
	} else {
		a.deal(a.pictures[0])
	}
}

// chooseGame keeps the size if the game has it too.
func (a *App) chooseGame(game *rules) {
	c := &a.visit.choice
	c.game = game
	if !slices.Contains(a.ladder(*c), c.difficulty) {
		c.size = a.firstSize(game)
	}
	if rungs := a.ladder(*c); !slices.Contains(rungs, c.difficulty) { // its level is like an easier one here
		c.difficulty = rungs[max(0, slices.IndexFunc(rungs, func(d difficulty) bool { return d.level > c.level })-1)]
	}
}

// hasChoices does not count a race, or no kiosk with room for one could go straight into its only puzzle.
func (a *App) hasChoices() bool {
	return max(len(a.pictures), len(a.games()), len(a.config.Levels), len(a.games()[0].name.Cuts(a.config.Sizes))) > 1
}

// goHome returns to the choices, or ends the visit if there are none.
func (a *App) goHome() {
	if a.hasChoices() {
		a.show(newGallery(a))
	} else {
		a.EndVisit()
	}
}

// games returns those on offer that the visitor has the means to play.
func (a *App) games() (offered []*rules) {
	// Staff who offer only a game that needs select have surely fitted one.
	noSelect := a.host.Hands.ArrowsAlone() || a.host.Hands.SelectInDoubt() && len(a.config.Games) > 1
	for _, name := range a.config.Games {
		r := table[name]
		cramped := r.hasRoom != nil && !r.hasRoom(a.boardMetrics(false)) && len(a.config.Games) > 1
		if !cramped && (!r.needsSelect || !noSelect) && (r.byEar || !a.reader.On()) {
			offered = append(offered, r)
		}
	}
	if len(offered) == 0 {
		return []*rules{table[puzzle.Slide]}
	}
	return offered
}
