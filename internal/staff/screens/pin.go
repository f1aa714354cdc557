package screens

import (
	"context"
	"image"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// A PIN pad may have been found by a visitor, so it is left up for less time than the rest.
const padCloseAfter = 30 * time.Second

// pad is a screen that takes digits.
type pad struct {
	title  phrase.Phrase
	note   phrase.Phrase
	digits string
	locked bool
	enter  func(pin string)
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
	erase := func() { p.digits = p.digits[:max(0, len(p.digits)-1)] }
	return &screen{
		neverMirrored: true, // as on a telephone in any country
		compose: func(page *ui.Page) {
			var keys []ui.Control
			for _, digit := range strings.Split("1234567890", "") {
				keys = append(keys, s.button(verbatim(digit), art.NoIcon, func() { press(digit) }))
			}
			keys = append(keys[:9], s.button(phrase.New("Erase"), art.Erase, erase), keys[9], *s.primary(phrase.New("OK"), art.Check, enter))
			s.composePad(page, p, keys)
		},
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
	page.Add(s.button(phrase.New("Cancel"), art.Cross, s.pop), ui.CutLeft(&cancel, page.Ems(13), 0))
	if !page.Tall() {
		ui.CutBottom(&room, page.Control, page.Gap)
	}
	align := text.Left
	if s.rightToLeft {
		align = text.Right
	}
	page.Column(room,
		ui.Line{Text: s.language.Text(p.title), Style: ui.Style{Font: text.Serif, Ems: 1.7, Lines: 2, Align: align, Ink: page.Ink}},
		ui.Line{Text: strings.Repeat("• ", len(p.digits)) + "_", Style: ui.Style{Font: text.Bold, Ems: 2, Lines: 1, Align: align, Ink: page.Accent}},
		ui.Line{Text: s.language.Text(p.note), Style: ui.Style{Ems: 1, Lines: 5, Align: align, Ink: page.Quiet}})
}

// askPIN calls then, with the pad still on top, once it is given the right PIN.
func (s *Staff) askPIN(then func()) *screen {
	var (
		checking bool
		verdict  phrase.Phrase
		wait     ui.Countdown
	)
	p := &pad{title: phrase.New("Staff PIN")}
	hint := phrase.New("If touch is wrong, hold a finger anywhere for five seconds.")
	s.awaitingPIN = true
	p.enter = func(pin string) {
		checking = true
		p.locked = true
		s.throttle.Fail(s.clock.Now) // first, so that cancelling gains nothing
		fetch(s, func(context.Context) bool { return s.service.Access.CheckPIN(pin) }, func(right bool) {
			checking = false
			if !right {
				verdict = phrase.New("That is not the PIN.")
				return
			}
			s.throttle.Reset()
			s.signedIn = true
			if s.trial == nil {
				then()
			} else {
				s.submitSettings(calibrationSetting(*s.trial), then)
			}
		})
	}
	sc := s.padScreen(p)
	sc.leave = func() {
		s.awaitingPIN = false
		s.trial = nil
	}
	sc.update = func() {
		if s.entry.hold.isComplete(s.clock) {
			s.push(s.calibration(s.pop))
			return
		}
		wait.End = s.clock.Now + s.throttle.Wait(s.clock.Now)
		waiting := !s.host.CountDown(&wait)
		p.locked = checking || waiting
		note := paragraphs(verdict, hint)
		switch {
		case checking:
			note = phrase.New("Checking…")
		case waiting:
			note = paragraphs(verdict, phrase.Count(wait.Seconds, "Try again in %d second.", "Try again in %d seconds."))
			s.active = s.clock.Now
		case s.clock.Reached(s.active + padCloseAfter):
			s.close()
		}
		if note.String() != p.note.String() {
			p.note = note
			s.host.Invalidate()
		}
	}
	return sc
}

// choosePIN calls then, with the pad still on top, once a PIN has been given twice and saved.
func (s *Staff) choosePIN(then func()) *screen {
	title := phrase.New("Choose a PIN")
	p, first := &pad{title: title, note: phrase.New("4 to 8 digits. It opens the staff screen, so keep it from visitors.")}, ""
	p.enter = func(pin string) {
		switch err := staff.ValidatePIN(pin); {
		case first == "" && err != nil:
			p.note = verbatim(s.language.Sentence(err))
		case first == "":
			first = pin
			p.title, p.note = phrase.New("The same again"), phrase.Phrase{}
		case pin != first:
			first = ""
			p.title, p.note = title, phrase.New("The two were different. Start again.")
		default:
			s.submit(settings.Machine, func(ctx context.Context) error { return s.service.Access.SetPIN(ctx, pin) }, func() {
				s.OfferSetUp(SetUp{})
				s.signedIn = true
				then()
			})
		}
	}
	return s.padScreen(p)
}
