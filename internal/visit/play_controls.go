package visit

import (
	"slices"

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
			if p.win == nil {
				do()
			}
		}}
	}
	undo := control("undo", art.Undo, func() { p.undo(1) })
	restart := p.confirmed("start_over_question", control("start_over", art.Again, func() { p.undo(game.AllActions) }))
	if p.board.Moves() == 0 {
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
	controls := []ui.Control{control("hint", art.Bulb, p.hint), undo, p.exit()}
	for _, tool := range p.layout.Tools {
		c := control(tool.ID, tool.Icon, tool.Do)
		c.Look = tool.Look
		controls = append(controls, c)
	}
	if !a.reader.On() {
		controls = append(controls, control("peek", art.Eye, p.togglePeek), numbers)
	}
	if p.race == nil {
		controls = append(controls, restart, show)
	}
	return append(controls, a.languageAndAids()...)
}

// exit leaves the game. It must not cost someone who has won a race their reward.
func (p *play) exit() ui.Control {
	if p.race != nil && p.race.finishers() > 0 {
		return p.race.stopControl()
	}
	return p.confirmed("leave_question", p.app.control("home", art.Home, p.app.goHome))
}

// confirmed has a control ask first, once there is work that one stray touch could destroy.
func (p *play) confirmed(question string, action ui.Control) ui.Control {
	const worthKeeping = 4 // moves
	a, c := p.app, action
	if slices.ContainsFunc(a.plays(), func(p *play) bool { return p.board.Moves() >= worthKeeping }) {
		c.Do = func() { a.openDialog(&confirmation{app: a, question: question, action: action}) }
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

// addControls adds as many controls as fit, leaving out any that the page has. The last opens a menu of them all.
// A racer who is using touch has no menu, as it would stop the other player too.
func (p *play) addControls(page *ui.Page) {
	a, l, exit := p.app, p.layout, p.exit()
	controls := slices.DeleteFunc(p.controls(), func(c ui.Control) bool { return page.Find(c.ID) != nil })
	last := a.control("menu", art.More, p.openMenu)
	switch {
	case p.usingKeys() && p.choice.game.needsSelect:
		last.Word = a.say.Say("hold_for_menu")
	case !p.usingKeys() && p.race != nil:
		last = exit
		controls = slices.DeleteFunc(controls, func(c ui.Control) bool { return c.ID == exit.ID || c.ID == "language" || c.ID == "aids" })
	}
	const needed = 3 // Hint, Undo and Home
	controls = controls[:min(len(controls), l.Cols*l.Rows-1, needed+len(l.Tools))]
	// Leaving is chosen early, but belongs at the end, away from the hint and the undo.
	if i := slices.IndexFunc(controls, func(c ui.Control) bool { return c.ID == exit.ID }); i >= 0 {
		controls = slices.Concat(controls[:i], controls[i+1:], []ui.Control{quiet(exit)})
	}
	controls = append(controls, quiet(last))
	page.AddRows(ui.CutBottom(&l.Controls, ui.Span(ui.Rows(len(controls), l.Cols), page.Control, page.Gap), 0), l.Cols, controls...)
}
