package visit

import (
	"slices"
	"strconv"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// controls returns what a player can ask for, most needed first.
func (p *play) controls() []ui.Control {
	a := p.app
	control := func(id string, icon art.Icon, do func()) ui.Control {
		return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Do: func() {
			a.closeDialog()
			if p.win == nil && p.penalty.End == 0 {
				do()
			}
		}}
	}
	undo := control("undo", art.Undo, func() { p.undo(1) })
	restart := p.confirmed("start_over_question", control("start_over", art.Again, func() { p.undo(game.AllActions) }))
	if p.board.Moves() == p.keeping.earlierMoves || p.penalty.End != 0 {
		undo.Look, restart.Look = ui.Dormant, ui.Dormant
	}
	show := control("show_me", art.Play, func() {
		p.pause()
		p.coach.show()
	})
	if p.coach.showing {
		show = control("stop", art.Rest, p.pause)
	}
	show.ID = "show_me"
	numbers := control("numbers", art.Numbers, func() {
		a.visit.numbers = !p.layout.Numbered
		p.numbers = game.NumbersOff
		if a.visit.numbers {
			p.numbers = game.NumbersOn
		}
	})
	numbers.Look = ui.ChosenIf(p.layout.Numbered)
	hint := control("hint", art.Bulb, p.hint)
	if p.penalty.End != 0 {
		hint.Icon, hint.Word, hint.Look = art.Clock, strconv.Itoa(p.penalty.Seconds), ui.Dormant
	} else if p.race != nil && p.coach.hinting {
		hint.Look = ui.Dormant
	}
	controls := []ui.Control{hint, undo, p.exit()}
	if board, isAudible := p.board.(game.Audible); isAudible && a.reader.On() {
		controls = slices.Insert(controls, 1, control("read_board", art.GridLines, board.TellBoard))
	}
	if p.race == nil {
		controls = append(controls, p.aboutControl())
	}
	for _, tool := range p.layout.Tools {
		c := control(tool.ID, tool.Icon, tool.Do)
		c.Look = tool.Look
		controls = append(controls, c)
	}
	controls = append(controls, a.languageControl()...)
	if !a.reader.On() {
		controls = append(controls, control("peek", art.Eye, p.togglePeek), numbers)
	}
	if p.race == nil && !p.keeping.isResumed { // one touch must not undo or finish other people's work
		controls = append(controls, restart, show)
	}
	return append(controls, a.aidsControl())
}

func (p *play) aboutControl() ui.Control {
	about := p.app.control("about", art.Info, func() {
		p.pause()
		p.app.show(newAbout(p))
	})
	about.Spoken = p.app.say.Say("about_picture")
	return quiet(about)
}

// exit leaves the game. It must not cost someone who has won a race their reward.
func (p *play) exit() ui.Control {
	if p.race != nil && p.race.finishers() > 0 {
		return p.race.stopControl()
	}
	a := p.app
	home := a.control("home", art.Home, a.goHome)
	if p.race != nil {
		return p.confirmed("leave_question", home)
	}
	asking := p.confirmed("leave_question", p.aboutControl(), home)
	home.Do = func() {
		if !p.isWorthKeeping() {
			asking.Do()
			return
		}
		words := a.say.Say("jigsaw_kept") // first, as going home may end the visit and its language
		a.goHome()
		a.showNotice(words)
	}
	return home
}

// confirmed has the last of some controls ask first, once there is work that one stray touch could destroy. The others are offered too.
func (p *play) confirmed(question string, actions ...ui.Control) ui.Control {
	const worthKeeping = 4 // moves
	a, c := p.app, actions[len(actions)-1]
	if slices.ContainsFunc(a.plays(), func(p *play) bool { return p.board.Moves() >= worthKeeping }) {
		c.Do = func() { a.openDialog(&confirmation{app: a, question: question, actions: actions}) }
	}
	return c
}

// wantedNumbers carries numbers over from the visitor's last game, until they say otherwise.
func (p *play) wantedNumbers() game.Numbers {
	if p.numbers == game.NumbersIfNeeded && p.app.visit.numbers || p.app.reader.On() {
		return game.NumbersOn
	}
	return p.numbers
}

func (p *play) togglePeek() {
	wasOpen := p.peek.open()
	p.pause()
	if !wasOpen {
		p.peek.show(p)
	}
}

// menuOnly are the IDs of the controls that few players use.
var menuOnly = []string{"peek", "numbers", "start_over", "show_me", "aids"}

// addControls adds the usual controls, as far as they fit. The last opens a menu of the rest.
// A racer who is using touch has no menu, as it would stop the other player too.
func (p *play) addControls(page *ui.Page) {
	a, l, exit := p.app, p.layout, p.exit()
	controls := p.controls()
	controls = controls[:slices.IndexFunc(controls, func(c ui.Control) bool { return slices.Contains(menuOnly, c.ID) })]
	last := a.control("menu", art.More, p.openMenu)
	switch {
	case p.usingKeys() && p.choice.game.needsSelect:
		last.Word = a.say.Say("hold_for_menu")
	case !p.usingKeys() && p.race != nil:
		last = exit
		controls = slices.DeleteFunc(controls, func(c ui.Control) bool { return c.ID == exit.ID || c.ID == "language" })
	}
	if len(a.config.Languages) > mostNamed {
		controls = slices.DeleteFunc(controls, func(c ui.Control) bool { return c.ID == "language" })
	}
	controls = controls[:min(len(controls), l.Cols*l.Rows-1)]
	// Leaving is chosen early, but belongs at the end, away from the hint and the undo.
	if i := slices.IndexFunc(controls, func(c ui.Control) bool { return c.ID == exit.ID }); i >= 0 {
		controls = slices.Concat(controls[:i], controls[i+1:], []ui.Control{quiet(exit)})
	}
	controls = append(controls, quiet(last))
	page.AddRows(ui.CutBottom(&l.Controls, ui.Span(ui.Rows(len(controls), l.Cols), page.Control, page.Gap), 0), l.Cols, controls...)
}
