package visit

import (
	"image"
	"math/rand/v2"
	"slices"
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

const (
	holdTime = 650 * time.Millisecond // of select, to open the menu in a game that uses it
	// hintCost is how long a racer's board stands still for each hint.
	hintCost = 3 * time.Second
)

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

	seed    uint64 // of the deal
	started time.Duration
	keeping keeping
	penalty ui.Countdown // its End is 0 unless a racer is waiting for a hint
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
	if a.kept.isFor(picture, *c, a.boardSize(*c, picture)) {
		a.carryOn()
		return
	}
	p := a.newPlay(picture, *c, a.rng.Uint64(), a.host.Hands.UsingKeys)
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

func (a *App) newPlay(picture exhibit.Picture, c choice, seed uint64, usingKeys func() bool) *play {
	p := &play{app: a, picture: c.game.framed(picture), choice: c, size: a.boardSize(c, picture), seed: seed, usingKeys: usingKeys, started: a.clock.Now}
	p.board = c.game.newBoard(p.services(), p.dealt())
	p.coach = newCoach(p)
	return p
}

func (p *play) dealt() game.Deal {
	return game.Deal{Picture: p.picture, Size: p.size, Level: p.choice.level, Rand: rand.New(rand.NewPCG(p.seed, 0))}
}

func (p *play) services() game.Services {
	a := p.app
	services := a.boardServices(p.usingKeys)
	services.OpenMenu = p.openMenu
	services.Voice = game.Voice{
		On: func() bool { return a.reader.On() }, Say: func(id string, v visitor.Values) string { return a.say.Fill(id, v) },
		Tell: a.reader.Announce, TellFinds: func() { p.discoveries.find(p) },
	}
	return services
}

// plays returns the games that are on the screen, or waiting behind it.
func (a *App) plays() []*play { return playsOf(a.base) }

func playsOf(screen ui.Screen) []*play {
	switch s := screen.(type) {
	case *play:
		return []*play{s}
	case *race:
		return s.plays[:]
	case *story:
		if !s.isReward {
			return s.plays
		}
	case *zoomScreen:
		return playsOf(s.story)
	}
	return nil
}

// leavePlay records the games that are being left unfinished, but for some that go on.
func (a *App) leavePlay(goingOn ...*play) {
	for _, p := range a.plays() {
		if !p.ended && !slices.Contains(goingOn, p) {
			p.keep()
			p.record(a.visit.active)
		}
	}
}

func (p *play) record(end time.Duration) Record {
	p.ended = true
	a := p.app
	title := a.config.Translate(a.catalog.In(a.config.CaptionLanguages[0]), p.picture.Captions, p.picture.Message).Title
	r := Record{
		Game: p.choice.game.name, Picture: p.picture.Name, Title: title, Bundled: p.picture.IsBundled(),
		Size: p.size, Level: p.choice.level, Language: a.visit.language,
		Moves: p.board.Moves() - p.keeping.earlierMoves, Hints: p.hints, Duration: max(0, end-p.started), Won: p.board.Solved(), Shown: p.shown,
		Players: len(a.plays()),
	}
	a.request(r)
	return r
}

func (p *play) Handle(e input.Event) bool {
	switch {
	case p.win != nil, p.penalty.End != 0:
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

// openMenu has every control for someone whose arrows do not reach those on the screen.
func (p *play) openMenu() {
	if p.usingKeys() {
		p.app.openMenu("menu", p.controls)
	} else {
		p.app.openRest(p.controls)
	}
}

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
	p.finishKept()
	first := p.race != nil && p.race.finishers() == 0
	p.win = celebrate(p, p.record(a.clock.Now), first)
}

// hint points out a move. Asked again, it makes it. A racer must wait for each, and make the move.
func (p *play) hint() {
	_, known := p.board.Hint()
	switch {
	case p.race != nil && (p.coach.hinting || p.penalty.End != 0):
	case p.race != nil:
		p.pause()
		p.hints++
		p.penalty = ui.Countdown{End: p.app.clock.Now + hintCost}
	case known && p.coach.hinting:
		p.act(p.board.PlayHint)
	default:
		p.pause()
		p.hints++
		p.app.reader.SkipChanges()
		p.coach.hint()
	}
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
		p.app.show(newReward(p.app, []*play{p}))
	}
}

func (p *play) celebrated() bool { return p.win != nil && p.app.clock.Reached(p.win.end) }

func (p *play) update() {
	a := p.app
	switch {
	case p.win != nil:
	case p.penalty.End != 0:
		if a.host.CountDown(&p.penalty) {
			p.penalty = ui.Countdown{}
			p.coach.hint()
			a.host.Invalidate()
		}
	case p.selectFrom != 0 && a.clock.Reached(p.selectFrom+holdTime):
		p.openMenu()
	default:
		p.peek.update(a)
		p.discoveries.update(a)
		p.coach.update()
		p.keepInTime()
	}
}

func (p *play) Compose(page *ui.Page) {
	p.compose(page, page.Stage)
	if p.win == nil {
		p.app.showPictureAbove(page, p.picture)
	}
}

func (p *play) compose(page *ui.Page, stage image.Rectangle) {
	p.app.NotePicture(p.picture.Key)
	page.HideFocus = true // the arrows are the game's
	others := len(page.Controls)
	page.Tell(p.app.passage(string(p.choice.game.name), nil))
	caption := p.app.caption(p.picture)
	for _, words := range []string{caption.Title, caption.Alt} {
		page.Tell(page.Passage(words, p.app.voiceOf(p.picture.Captions, words)))
	}
	p.layout = p.board.Compose(page, stage, p.wantedNumbers())
	for i, c := range page.Controls[others:] {
		page.Controls[others+i].Do = func() { p.act(c.Do) }
	}
	p.tellOfMenu(page)
	p.whole = page.Uncut(p.picture, p.layout.Rect.Size(), p.layout.Radius)
	p.peek.compose(page, p)
	p.discoveries.compose(page, p, stage)
	if p.win != nil {
		page.Controls = page.Controls[:others]
		p.win.compose(page, stage)
		page.Views.Get(newReward(p.app, p.app.plays()).view()) // so that it is made during the celebration
		return
	}
	switch l := p.layout; {
	case l.Sidebar != image.Rectangle{}:
		p.addSidebar(page, l.Sidebar)
	case l.Lid != image.Rectangle{}:
		p.addLid(page, l.Lid)
	default:
		p.addLabel(page, l.Label)
	}
	p.addControls(page)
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
		p.win.draw(s)
		return
	}
	if p.penalty.End != 0 {
		p.app.kit.Box(s, p.layout.Rect, p.layout.Radius, ui.Fade(p.app.kit.Ground, .6))
	}
	if !p.peek.open() {
		p.discoveries.draw(s, p.app)
		p.coach.draw(s)
	}
	p.peek.draw(s, p.app.clock.Now)
}
