package screens

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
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
		if !p.locked && len(p.digits) < staff.LongestPIN {
			p.digits += digit
		}
	}
	enter := func() {
		if pin := p.digits; !p.locked && pin != "" {
			p.digits = ""
			p.enter(pin)
		}
	}
	var keys []ui.Control
	for _, digit := range strings.Split("1234567890", "") {
		keys = append(keys, button(digit, art.NoIcon, func() { press(digit) }))
	}
	erase := button("Erase", art.Erase, func() { p.digits = p.digits[:max(0, len(p.digits)-1)] })
	keys = append(keys[:9], erase, keys[9], *primary("OK", art.Check, enter))
	return &screen{
		compose: func(page *ui.Page) { s.composePad(page, p, keys) },
		handle: func(e input.Event) bool {
			digit := strings.TrimPrefix(e.Name, "Keypad ")
			typed := e.Kind == input.Press && e.Key == input.KeyOther && len(digit) == 1 && digit >= "0" && digit <= "9"
			if typed {
				press(digit)
				s.stack.Top().Focus = "OK"
				s.host.Invalidate()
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
	var (
		checking bool
		verdict  string
		wait     ui.Countdown
	)
	p := &pad{title: "Staff PIN"}
	p.enter = func(pin string) {
		checking = true
		p.locked = true
		s.throttle.Fail(s.clock.Now) // first, so that cancelling gains nothing
		fetch(s, func(context.Context) bool { return s.service.CheckPIN(pin) }, func(right bool) {
			checking = false
			if !right {
				verdict = "That is not the PIN. "
				return
			}
			s.throttle.Reset()
			s.signedIn = true
			then()
		})
	}
	sc := s.padScreen(p)
	sc.update = func() {
		wait.End = s.clock.Now + s.throttle.Wait(s.clock.Now)
		waiting := !s.host.CountDown(&wait)
		p.locked = checking || waiting
		note := verdict
		switch {
		case checking:
			note = "Checking…"
		case waiting:
			note += fmt.Sprintf("Try again in %d s.", wait.Seconds)
			s.active = s.clock.Now
		case s.clock.Reached(s.active + padCloseAfter):
			s.close()
		}
		if note != p.note {
			p.note = note
			s.host.Invalidate()
		}
	}
	return sc
}

// choosePIN calls then, with the pad still on top, once a PIN has been given twice and saved.
func (s *Staff) choosePIN(then func()) *screen {
	const title = "Choose a PIN"
	p, first := &pad{title: title, note: "4 to 8 digits. It opens the staff screen, so keep it from visitors."}, ""
	p.enter = func(pin string) {
		switch err := staff.ValidatePIN(pin); {
		case first == "" && err != nil:
			p.note = s.language.Sentence(err)
		case first == "":
			first = pin
			p.title, p.note = "The same again", ""
		case pin != first:
			first = ""
			p.title, p.note = title, "The two were different. Start again."
		default:
			s.submit(settings.Machine, func(ctx context.Context) error { return s.service.SetPIN(ctx, pin) }, func() {
				s.AllowSetUp(0)
				s.signedIn = true
				then()
			})
		}
	}
	return s.padScreen(p)
}
