package visit

import (
	"image"
	"math/rand/v2"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

const holdTime = 650 * time.Millisecond // of select, to open the menu in a game that uses it

// play is one player's game, from the deal to the end of the celebration.
type play struct {
	app     *App
	picture exhibit.Picture
	choice  choice
	size    puzzle.Size
	board   game.Board
	layout  game.Layout
	whole   *scene.Image
	closeup exhibit.Closeup // nil until it is open

	race      *race // nil for someone playing alone
	usingKeys func() bool

	started time.Duration
	numbers game.Numbers // as the player has asked in this game
	hints   int
	shown   bool // "Show me" made the last move
	ended   bool // it has been recorded

	coach       coach
	discoveries discoveries
	peek        peek
	selectFrom  time.Duration // 0 unless select is being held
	win         *celebration
}

// deal starts what the visitor has chosen.
func (a *App) deal(picture exhibit.Picture) {
	a.keepChoiceOnOffer()
	c := &a.visit.choice
	if c.race {
		a.show(&lineup{app: a, picture: picture})
		return
	}
	p := a.newPlay(picture, *c, a.rng, a.host.Hands.UsingKeys)
	p.openCloseup()
	a.show(p)
}

// openCloseup comes at the deal, so that one which has to be prepared is ready by the end.
func (p *play) openCloseup() {
	p.app.request(OpenCloseup{Picture: p.picture, Ready: func(closeup exhibit.Closeup) {
		p.closeup = closeup
		p.app.host.Invalidate()
	}})
}

func (a *App) newPlay(picture exhibit.Picture, c choice, rng *rand.Rand, usingKeys func() bool) *play {
	p := &play{app: a, picture: picture, choice: c, size: a.boardSize(c, picture), usingKeys: usingKeys, started: a.clock.Now}
	services := a.boardServices(usingKeys)
	services.OpenMenu = p.openMenu
	services.Voice = game.Voice{On: func() bool { return a.reader.On() }, Say: func(id string, v visitor.Values) string { return a.say.Fill(id, v) }, Tell: a.reader.Announce}
	p.board = c.game.newBoard(services, game.Deal{Picture: picture, Size: p.size, Level: c.level, Rand: rng})
	p.coach = newCoach(p)
	return p
}

// plays returns the games that are on the screen.
func (a *App) plays() []*play {
	switch s := a.base.(type) {
	case *play:
		return []*play{s}
	case *race:
		return s.plays[:]
	}
	return nil
}

// leavePlay records the games that are being left unfinished.
func (a *App) leavePlay() {
	for _, p := range a.plays() {
		if !p.ended {
			p.record(a.visit.active)
		}
	}
}

func (p *play) record(end time.Duration) Record {
	p.ended = true
	r := Record{
		Game: p.choice.game.name, Picture: p.picture.Name, Size: p.size, Level: p.choice.level, Language: p.app.visit.language,
		Moves: p.board.Moves(), Hints: p.hints, Duration: max(0, end-p.started), Won: p.board.Solved(), Shown: p.shown,
		Players: len(p.app.plays()),
	}
	p.app.request(r)
	return r
}

func (p *play) Handle(e input.Event) bool {
	switch {
	case p.win != nil:
	case ui.Begins(e) && p.coach.showing:
		p.coach.stop() // and the touch that stopped it does nothing else
	case ui.Begins(e) && p.peek.open():
		p.peek.close(p.app)
	case ui.Pressed(e, input.KeyHint):
		p.hint()
	case ui.Pressed(e, input.KeyUndo):
		p.undo(1)
	case ui.Pressed(e, input.KeyBack):
		if p.board.LetGo() {
			p.app.announce("taken_back")
		} else {
			p.exit().Do()
		}
	case e.Kind.IsKey() && e.Key == input.KeySelect:
		p.selectKey(e)
	default:
		p.act(func() { p.board.Handle(e) })
	}
	return true
}

func (p *play) openMenu() { p.app.openMenu("menu", p.controls) }

// selectKey opens the menu, unless the game uses select: then a short press is the game's.
func (p *play) selectKey(e input.Event) {
	switch {
	case e.Kind == input.Press && !p.choice.game.needsSelect:
		p.openMenu()
	case e.Kind == input.Press:
		p.selectFrom = max(e.Time, 1)
	case e.Kind == input.Release && p.selectFrom != 0:
		p.selectFrom = 0
		e.Kind = input.Press
		p.act(func() { p.board.Handle(e) })
	}
}

// act runs something that may make moves, and does all that follows from one.
func (p *play) act(do func()) {
	a, before := p.app, p.board.Moves()
	do()
	if p.board.Moves() <= before {
		return
	}
	a.host.Invalidate()
	a.visit.active = a.clock.Now
	p.shown = p.coach.showing
	p.coach.moved()
	if !p.board.Solved() {
		a.sound(p.choice.game.sound)
		return
	}
	a.sound(chime.Win)
	a.announce("picture_whole")
	a.visit.finished[p.picture.Name] = a.visit.finished[p.picture.Name] || !p.shown
	p.pause()
	first := p.race != nil && p.race.finishers() == 0
	p.win = celebrate(a, p.record(a.clock.Now), first)
}

// hint points out a move. Asked again, it makes it.
func (p *play) hint() {
	if _, known := p.board.Hint(); known && p.coach.hinting {
		p.act(p.board.PlayHint)
		return
	}
	p.pause()
	p.hints++
	p.app.reader.SkipChanges()
	p.coach.hint()
}

func (p *play) undo(actions int) {
	p.pause()
	if p.board.Undo(actions) {
		p.app.sound(chime.Move)
		p.app.announce("taken_back")
		p.app.reader.AnnounceScreen()
	}
}

// pause stops all that goes on by itself or is being held.
func (p *play) pause() {
	p.board.LetGo()
	p.coach.stop()
	p.peek.close(p.app)
	p.selectFrom = 0
}

func (p *play) Update() {
	p.update()
	if p.celebrated() {
		p.app.show(p.reward())
	}
}

func (p *play) celebrated() bool { return p.win != nil && p.app.clock.Reached(p.win.end) }

func (p *play) reward() *reward { return &reward{app: p.app, plays: p.app.plays()} }

func (p *play) update() {
	a := p.app
	switch {
	case p.win != nil:
	case p.selectFrom != 0 && a.clock.Reached(p.selectFrom+holdTime):
		p.openMenu()
	default:
		p.peek.update(a)
		p.discoveries.update(a)
		p.coach.update()
	}
}

func (p *play) Compose(page *ui.Page) {
	p.compose(page, page.Stage)
	p.app.showPictureAbove(page, p.picture)
}

func (p *play) compose(page *ui.Page, stage image.Rectangle) {
	p.app.NotePicture(p.picture.Key)
	page.HideFocus = true // the arrows are the game's
	others := len(page.Controls)
	title := p.app.caption(p.picture).Title
	page.Tell(p.app.passage(string(p.choice.game.name), nil), page.Passage(title, p.app.voiceOf(p.picture.Captions, title)))
	p.layout = p.board.Compose(page, stage, p.wantedNumbers())
	for i, c := range page.Controls[others:] {
		page.Controls[others+i].Do = func() { p.act(c.Do) }
	}
	p.tellOfMenu(page)
	p.whole = page.Uncut(p.picture, p.layout.Rect.Size(), p.layout.Radius)
	p.peek.compose(page, p)
	p.discoveries.compose(page, p)
	switch l := p.layout; {
	case l.Sidebar != image.Rectangle{}:
		p.addSidebar(page, l.Sidebar)
	case l.Lid != image.Rectangle{}:
		p.addLid(page, l.Lid)
	default:
		p.addLabel(page, l.Label)
	}
	if p.win == nil || p.race == nil { // a racer may wait long, and should not be left with dead controls
		p.addControls(page)
	}
	if p.win != nil {
		page.Controls = page.Controls[:others]
		p.win.compose(page, p.layout.Rect)
		page.Views.Get(p.reward().view()) // so that it is made during the celebration
	}
}

// tellOfMenu is for someone whose arrows are the game's, and so do not reach the controls.
func (p *play) tellOfMenu(page *ui.Page) {
	if p.usingKeys() && !p.choice.game.needsSelect && !p.app.host.Hands.ArrowsAlone() {
		page.Tell(p.app.passage("select_for_menu", nil))
	}
}

func (p *play) Draw(s *scene.Scene) {
	if p.win == nil || !p.win.finish.covers(p.app.clock.Now, p.whole) {
		p.board.Draw(s)
	}
	if p.win != nil {
		p.win.draw(s, p.whole, p.layout.Rect)
		return
	}
	if !p.peek.open() {
		p.discoveries.draw(s, p.app)
		p.coach.draw(s)
	}
	p.peek.draw(s, p.app.clock.Now)
}
