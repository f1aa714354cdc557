package screens

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// A PIN pad may have been found by a visitor, so it is left up for less time than the rest.
const padCloseAfter = 30 * time.Second

// pad is a screen that takes digits.
type pad struct {
	title, note string
	digits      string
	locked      bool
	enter       func(pin string)
}

func (s *Staff) padScreen(p *pad) *screen {
	press := func(digit string) {
		if !p.locked && len(p.digits) < secrets.LongestPIN {
			p.digits, s.stale = p.digits+digit, true
		}
	}
	enter := func() {
		if pin := p.digits; !p.locked && pin != "" {
			p.digits, s.stale = "", true
			p.enter(pin)
		}
	}
	var keys []ui.Control
	for _, digit := range strings.Split("1234567890", "") {
		keys = append(keys, button(digit, art.NoIcon, func() { press(digit) }))
	}
	erase := button("Erase", art.Erase, func() { p.digits, s.stale = p.digits[:max(0, len(p.digits)-1)], true })
	keys = append(keys[:9], erase, keys[9], *primary("OK", art.Check, enter))
	return &screen{
		compose: func(page *ui.Page) { s.composePad(page, p, keys) },
		handle: func(e input.Event) bool {
			digit := strings.TrimPrefix(e.Name, "Keypad ")
			typed := e.Kind == input.Press && e.Key == input.KeyOther && len(digit) == 1 && digit >= "0" && digit <= "9"
			if typed {
				press(digit)
				s.layer.Focus = "OK"
			}
			return typed
		},
	}
}

func (s *Staff) composePad(page *ui.Page, p *pad, keys []ui.Control) {
	s.title = p.title
	room, key := page.Stage.Inset(page.Margin), max(page.MinTarget, page.Ems(5.8))
	cols, rows := 3, 4
	if ui.Span(rows, page.MinTarget, page.Gap) > room.Dy() {
		cols, rows = 4, 3
	}
	var keypad, cancel image.Rectangle
	if page.Tall() {
		room = ui.CutBottom(&room, ui.Span(rows, key, page.Gap)+page.Ems(11)+page.Control, 0)
		keypad = ui.CutBottom(&room, min(ui.Span(rows, key, page.Gap), max(ui.Span(rows, page.MinTarget, page.Gap), room.Dy()*3/5)), page.Margin)
		keypad = ui.Centred(keypad, image.Pt(min(keypad.Dx(), ui.Span(cols, key*5/4, page.Gap)), keypad.Dy()))
		room = ui.Centred(room, image.Pt(max(keypad.Dx(), min(room.Dx(), page.Ems(18))), room.Dy()))
		cancel = ui.CutRight(&room, max(page.MinTarget, page.Ems(5.5)), page.Gap)
	} else {
		room = ui.Centred(room, image.Pt(min(room.Dx(), page.Ems(42)), min(room.Dy(), ui.Span(rows, key, page.Gap))))
		keypad = ui.CutRight(&room, min(ui.Span(cols, key, page.Gap), max(ui.Span(cols, page.MinTarget, page.Gap), room.Dx()*3/5)), 2*page.Margin)
		cancel = room
	}
	cancel = ui.CutBottom(&cancel, page.Control, 0)
	page.AddRows(keypad, cols, keys...)
	page.Add(button("Cancel", art.Cross, s.pop), ui.CutLeft(&cancel, page.Ems(13), 0))
	if !page.Tall() {
		ui.CutBottom(&room, page.Control, page.Gap)
	}
	page.Column(room,
		ui.Line{Text: p.title, Style: ui.Style{Font: text.Serif, Ems: 1.7, Lines: 2, Ink: page.Ink}},
		ui.Line{Text: strings.Repeat("• ", len(p.digits)) + "_", Style: ui.Style{Font: text.Bold, Ems: 2, Lines: 1, Ink: page.Accent}},
		ui.Line{Text: p.note, Style: ui.Style{Ems: 1, Lines: 5, Ink: page.Quiet}})
}

// askPIN calls then, with the pad still on top, once it is given the right PIN.
func (s *Staff) askPIN(then func()) *screen {
	p, checking, wrong := &pad{title: "Staff PIN"}, false, ""
	p.enter = func(pin string) {
		checking, p.locked = true, true
		s.throttle.Fail(s.clock.Now) // first, so that cancelling gains nothing
		later(s, func(context.Context) bool { return s.kiosk.Secrets.Check(secrets.PIN, pin) }, func(right bool) {
			if checking, wrong = false, "That is not the PIN. "; right {
				s.throttle.Reset()
				s.signedIn = true
				then()
			}
		})
	}
	sc := s.padScreen(p)
	sc.update = func() {
		wait, note := s.throttle.Wait(s.clock.Now), wrong
		if checking {
			note = "Checking…"
		} else if wait > 0 {
			note += fmt.Sprintf("Try again in %d s.", (wait+time.Second-1)/time.Second)
			s.active = s.clock.Now
			s.clock.Reached(s.clock.Now + (wait-1)%time.Second + 1)
		}
		s.stale, p.note, p.locked = s.stale || note != p.note, note, checking || wait > 0
		if !checking && s.clock.Reached(s.active+padCloseAfter) {
			s.close()
		}
	}
	return sc
}

// choosePIN calls then, with the pad still on top, once a PIN has been given twice and saved.
func (s *Staff) choosePIN(then func()) *screen {
	const title = "Choose a PIN"
	p, first := &pad{title: title, note: "4 to 8 digits. It opens the staff screen, so keep it from visitors."}, ""
	p.enter = func(pin string) {
		switch err := secrets.PIN.Validate(pin); {
		case first == "" && err != nil:
			p.note = sentence(err)
		case first == "":
			first, p.title, p.note = pin, "The same again", ""
		case pin != first:
			first, p.title, p.note = "", title, "The two were different. Start again."
		default:
			s.try(func(context.Context) error { return s.kiosk.Secrets.Set(secrets.PIN, pin) }, func() {
				s.door.setUpUntil, s.signedIn = 0, true
				then()
			})
		}
	}
	return s.padScreen(p)
}
