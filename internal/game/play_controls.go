package game

import (
	"slices"

	"puzzlekiosk/internal/game/board"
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
	restart := control("start_over", art.Again, func() { p.undo(board.AllActions) })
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
		p.numbers = board.NumbersOff
		if a.visit.numbers {
			p.numbers = board.NumbersOn
		}
	})
	numbers.Look = ui.ChosenIf(p.layout.Numbered)
	return slices.Concat([]ui.Control{
		control("hint", art.Bulb, p.hint), undo, control("home", art.Home, a.goHome),
		control("peek", art.Eye, p.togglePeek), numbers, restart, show,
	}, a.languageAndAids())
}

// wantedNumbers carries numbers over from the visitor's last game, until they say otherwise.
func (p *play) wantedNumbers() board.Numbers {
	if p.numbers == board.NumbersIfNeeded && p.app.visit.numbers {
		return board.NumbersOn
	}
	return p.numbers
}

func (p *play) togglePeek() {
	on := p.peekUntil == 0
	p.pause()
	p.setPeek(on)
}

// addControls adds as many controls as fit, leaving out any that the page has. The last opens a menu of them all.
func (p *play) addControls(page *ui.Page) {
	a, l := p.app, p.layout
	controls := slices.DeleteFunc(p.controls(), func(c ui.Control) bool { return page.Find(c.ID) != nil })
	controls = controls[:min(len(controls), l.Cols*l.Rows-1)]
	// Going home is chosen early, but belongs at the end, away from the hint and the undo.
	if i := slices.IndexFunc(controls, func(c ui.Control) bool { return c.ID == "home" }); i >= 0 {
		controls = slices.Concat(controls[:i], controls[i+1:], controls[i:i+1])
	}
	more := ui.Control{ID: "menu", Icon: art.More, Word: a.say.Say("menu"), Do: func() { a.openMenu(p.controls) }}
	if a.host.Hands.UsingKeys() && p.choice.game.needsSelect {
		more.Word = a.say.Say("hold_for_menu")
	}
	page.AddRows(l.Controls, l.Cols, append(controls, more)...)
}
