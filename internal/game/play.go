package game

import (
	"image"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

const (
	holdTime = 650 * time.Millisecond // of select, to open the menu in a game that uses it
	peekTime = 3 * time.Second
)

// play is one game, from the deal to the end of the celebration.
type play struct {
	app     *App
	picture exhibit.Picture
	choice  choice
	size    puzzle.Size
	board   board.Board
	layout  board.Layout
	whole   *scene.Image

	started time.Duration
	numbers board.Numbers // as the player has asked in this game
	hints   int
	shown   bool // "Show me" made the last move
	ended   bool // it has been recorded

	coach      coach
	peek       ui.Motion
	peekUntil  time.Duration // 0 unless peeking
	selectFrom time.Duration // 0 unless select is being held
	win        *celebration
}

func (a *App) deal(picture exhibit.Picture) {
	c := &a.visit.choice
	if !slices.Contains(a.games(), c.game) {
		c.game = a.games()[0]
	}
	p := &play{app: a, picture: picture, choice: *c, size: a.boardSize(*c, picture), started: a.clock.Now}
	p.board = c.game.newBoard(a.boardServices(), board.Deal{Picture: picture, Size: p.size, Level: c.level, Rand: a.rng})
	p.coach = newCoach(p)
	a.show(p)
}

// leavePlay records a game that is being left unfinished.
func (a *App) leavePlay() {
	if p, ok := a.base.(*play); ok && !p.ended {
		p.record(a.visit.active)
	}
}

func (p *play) record(end time.Duration) Record {
	p.ended = true
	r := Record{
		Game: p.choice.game.name, Picture: p.picture.Name, Size: p.size, Level: p.choice.level, Language: p.app.visit.language,
		Moves: p.board.Moves(), Hints: p.hints, Duration: max(0, end-p.started), Won: p.board.Solved(), Shown: p.shown,
	}
	p.app.request(r)
	return r
}

func (p *play) Handle(e input.Event) bool {
	switch {
	case p.win != nil:
	case ui.Begins(e) && p.coach.showing:
		p.coach.stop() // and the touch that stopped it does nothing else
	case ui.Begins(e) && p.peekUntil != 0:
		p.setPeek(false)
	case ui.Pressed(e, input.KeyHint):
		p.hint()
	case ui.Pressed(e, input.KeyUndo):
		p.undo(1)
	case ui.Pressed(e, input.KeyBack):
		if !p.board.LetGo() {
			p.app.goHome()
		}
	case e.Kind.IsKey() && e.Key == input.KeySelect:
		p.selectKey(e)
	default:
		p.act(func() { p.board.Handle(e) })
	}
	return true
}

// selectKey opens the menu, unless the game uses select: then a short press is the game's.
func (p *play) selectKey(e input.Event) {
	switch {
	case e.Kind == input.Press && !p.choice.game.needsSelect:
		p.app.openMenu(p.controls)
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
	p.pause()
	p.win = celebrate(a, p.record(a.clock.Now))
}

// hint points out a move. Asked again, it makes it.
func (p *play) hint() {
	if _, known := p.board.Hint(); known && p.coach.hinting {
		p.act(p.board.PlayHint)
		return
	}
	p.pause()
	p.hints++
	p.coach.hint()
}

func (p *play) undo(actions int) {
	p.pause()
	if p.board.Undo(actions) {
		p.app.sound(chime.Move)
	}
}

// pause stops all that goes on by itself or is being held.
func (p *play) pause() {
	p.board.LetGo()
	p.coach.stop()
	p.setPeek(false)
	p.selectFrom = 0
}

func (p *play) setPeek(on bool) {
	if on == (p.peekUntil != 0) {
		return
	}
	p.peek = p.app.clock.Animate(180 * time.Millisecond)
	p.peekUntil = 0
	if on {
		p.peekUntil = p.app.clock.Now + peekTime
	}
}

func (p *play) Update() {
	a := p.app
	switch {
	case p.win != nil:
		if a.clock.Reached(p.win.end) {
			a.show(&reward{app: a, play: p})
		}
	case p.selectFrom != 0 && a.clock.Reached(p.selectFrom+holdTime):
		a.openMenu(p.controls)
	default:
		if p.peekUntil != 0 && a.clock.Reached(p.peekUntil) {
			p.setPeek(false)
		}
		p.coach.update()
	}
}

func (p *play) Compose(page *ui.Page) {
	p.app.NotePicture(p.picture.Key)
	page.HideFocus = true // the arrows are the game's
	p.layout = p.board.Compose(page, page.Stage, p.wantedNumbers())
	p.whole = page.Uncut(p.picture, p.layout.Rect.Size(), p.layout.Radius)
	if p.layout.Sidebar != (image.Rectangle{}) {
		p.addSidebar(page, p.layout.Sidebar)
	} else {
		p.addLabel(page, p.layout.Label)
	}
	p.addControls(page)
	if p.win != nil {
		page.Controls = page.Controls[:0]
		p.win.compose(page, p.layout.Rect)
		(&reward{app: p.app, play: p}).prefetch()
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
	peek := p.peek.Out(p.app.clock.Now)
	if p.peekUntil == 0 {
		peek = 1 - peek
		p.coach.draw(s)
	}
	ui.Put(s, p.whole, p.layout.Rect, ui.Fade(ui.White, peek))
}
