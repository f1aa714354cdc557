package game

import (
	"image"
	"slices"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// controls returns what a player can ask for, most needed first.
func (p *play) controls() []ui.Control {
	a := p.app
	control := func(id string, icon art.Icon, do func()) ui.Control {
		return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Do: func() {
			a.closeSheet()
			if p.win == nil {
				do()
			}
		}}
	}
	undo := control("undo", art.Undo, func() { p.undo(1) })
	restart := control("start_over", art.Again, func() { p.undo(everything) })
	if p.board.moves() == 0 {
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
		on := !p.board.pieces().numbered
		p.numbers, a.visit.numbers = &on, on
	})
	numbers.Look = ui.ChosenIf(p.board.pieces().numbered)
	return slices.Concat([]ui.Control{
		control("hint", art.Bulb, p.hint), undo, control("home", art.Home, a.goHome),
		control("peek", art.Eye, p.togglePeek), numbers, restart, show,
	}, a.comforts())
}

// wantsNumbers reports whether pieces are numbered: as the player has said for
// this game, or else if they had them before or the picture needs them.
func (p *play) wantsNumbers(needed bool) bool {
	if p.numbers != nil {
		return *p.numbers
	}
	return needed || p.app.visit.numbers
}

func (p *play) togglePeek() {
	on := p.peekUntil == 0
	p.pause()
	p.setPeek(on)
}

// addControls fills r with as many controls as fit, but those named. The last opens a menu of them all.
func (p *play) addControls(page *ui.Page, r image.Rectangle, cols, rows int, but ...string) {
	a := p.app
	controls := slices.DeleteFunc(p.controls(), func(c ui.Control) bool { return slices.Contains(but, c.ID) })
	controls = controls[:min(len(controls), cols*rows-1)]
	// Going home is chosen early, but belongs at the end, away from the hint and the undo.
	if i := slices.IndexFunc(controls, func(c ui.Control) bool { return c.ID == "home" }); i >= 0 {
		controls = slices.Concat(controls[:i], controls[i+1:], controls[i:i+1])
	}
	more := ui.Control{ID: "menu", Icon: art.More, Word: a.say.Say("menu"), Do: func() { a.openMenu(p.controls) }}
	if a.hands.UsingKeys() && p.choice.game.needsSelect {
		more.Word = a.say.Say("hold_for_menu")
	}
	page.AddRows(r, cols, append(controls, more)...)
}
