package screens

import (
	"fmt"
	"image"
	"strings"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

const (
	confirmWithin = 20 * time.Second

	// In fractions of the screen's diagonal: how far taps may be from one consistent
	// map, and from their targets before it is worth correcting.
	consistent = .03
	trueEnough = .02
)

var targets = [...]input.Point{{X: .12, Y: .15}, {X: .88, Y: .15}, {X: .88, Y: .85}, {X: .12, Y: .85}}

// Calibrate starts a calibration with no PIN, for someone who has shown that they own the machine.
func (s *Staff) Calibrate() {
	if !s.IsOpen() || !s.top().busy {
		s.push(s.calibration(s.pop))
	}
}

// calibration takes taps wherever they land, so it works however wrong the panel is.
func (s *Staff) calibration(next func()) *screen {
	var taps []input.Point
	var touches [input.MaxFingers]*input.Point
	note := "Press Escape or the back button to stop."
	target := func(i int) input.Point { return input.Scale(s.kit.Screen.Size()).Apply(targets[i]) }
	return &screen{
		compose: func(page *ui.Page) {
			s.title = fmt.Sprint("Calibration ", len(taps)+1)
			centre := target(len(taps)).Pixel()
			page.Symbol(art.Target, image.Rectangle{centre, centre}.Inset(-page.Control*3/5), page.Accent)
			lines := []ui.Line{
				{Text: "Tap the middle of the target", Style: ui.Style{Font: text.Serif, Ems: 1.7, Lines: 2, Align: text.Centre, Ink: page.Ink}},
				{Text: fmt.Sprintf("%d of %d", len(taps)+1, len(targets)), Style: ui.Style{Ems: 1.2, Align: text.Centre, Ink: page.Ink}},
				{Text: note, Style: ui.Style{Ems: 1, Lines: 3, Align: text.Centre, Ink: page.Quiet}, Above: page.Gap},
			}
			room := image.Pt(page.Screen.Dx()*3/4, page.Screen.Dy()/2)
			page.Column(ui.Centred(page.Screen, image.Pt(room.X, page.Height(room, lines...))), lines...)
		},
		handle: func(e input.Event) bool {
			if e.Kind == input.Down {
				touches[e.Finger] = &e.At
			}
			if e.Kind != input.Up || touches[e.Finger] == nil {
				return false
			}
			taps, touches[e.Finger], s.stale = append(taps, touches[e.Finger].Add(e.At).Mul(.5)), nil, true
			if len(taps) == len(targets) && !s.judge(taps, target, next) {
				taps, note = nil, "Those taps did not line up. Please try again."
			}
			return true
		},
	}
}

// judge goes on from a set of taps, unless they make no sense.
func (s *Staff) judge(taps []input.Point, target func(int) input.Point, next func()) bool {
	var wanted []input.Point
	off, diagonal := 0.0, ui.Exact(s.kit.Screen.Size()).Length()
	for i, tap := range taps {
		wanted, off = append(wanted, target(i)), max(off, tap.Sub(target(i)).Length())
	}
	correction, worst := input.Fit(taps, wanted)
	if worst > consistent*diagonal {
		return false
	}
	if off < trueEnough*diagonal {
		s.swap(s.confirm("Touch is accurate", "It needs no correction.", "Continue", art.Check, next))
		return true
	}
	// The correction was measured on the picture. It is kept for the panel, so that it outlasts a rotation.
	toPicture := input.Unturn(s.settings.Rotate).Then(input.Scale(s.kit.Screen.Size()))
	toPanel, _ := toPicture.Inverse()
	trial := s.Calibration().Then(toPicture).Then(correction).Then(toPanel)
	s.swap(s.confirmCalibration(trial, next))
	s.trial = &trial
	return true
}

// confirmCalibration has its control in a corner, which only a true calibration will find.
func (s *Staff) confirmCalibration(trial input.Matrix, next func()) *screen {
	end, left := s.clock.Now+confirmWithin, 0
	var numbers []string
	for _, n := range trial {
		numbers = append(numbers, fmt.Sprintf("%.5f", n))
	}
	keep := func() {
		end = input.Never
		s.set(map[string]string{"calibration": strings.Join(numbers, ", ")}, next)
	}
	return &screen{
		sheet: func() sheet {
			words := fmt.Sprintf("Touch has been corrected. Tap Keep within %d seconds, or it goes back to how it was.", left)
			return sheet{title: "Keep the correction?", text: words, next: primary("Keep", art.Check, keep)}
		},
		update: func() {
			if end == input.Never {
				return
			}
			if s.clock.Reached(end) {
				s.pop()
				return
			}
			now := int((end - s.clock.Now + time.Second - 1) / time.Second)
			s.clock.Reached(end - time.Duration(now-1)*time.Second)
			s.stale, left = s.stale || now != left, now
		},
		leave: func() { s.trial = nil },
	}
}

// inputTest shows every finger and press as the kiosk understands it.
func (s *Staff) inputTest() *screen {
	var fingers [input.MaxFingers]*image.Point
	last, times := "nothing yet", 0
	return &screen{
		sheet: func() sheet {
			return sheet{
				title: "Test input", text: "A ring should sit under each finger. To leave by buttons, press the same one three times.",
				rows: []row{{label: "Last press", value: last}},
			}
		},
		handle: func(e input.Event) bool {
			switch at := e.At.Pixel(); e.Kind {
			case input.Down, input.Move:
				fingers[e.Finger] = &at
			case input.Up, input.Cancel:
				fingers[e.Finger] = nil
			case input.Press:
				name := strings.TrimPrefix(fmt.Sprintf("%s, which means %v", e.Name, e.Key), ", which means ")
				if name = strings.Replace(name, "means other", "means nothing", 1); name != last {
					last, times, s.stale = name, 0, true
				}
				if times++; times == 3 {
					s.pop()
				}
			case input.Repeat, input.Release:
			}
			return true
		},
		draw: func(into *scene.Scene) {
			for _, at := range fingers {
				if at != nil {
					s.kit.Outline(into, image.Rectangle{*at, *at}.Inset(-s.kit.Control*2/3), s.kit.Control, 4*s.kit.Line, s.kit.Accent)
				}
			}
		},
	}
}
