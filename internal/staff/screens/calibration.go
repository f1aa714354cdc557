package screens

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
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
	note := phrase.New("Press Escape or the BACK button to stop.")
	target := func(i int) input.Point { return input.Scale(s.kit.Screen.Size()).Apply(targets[i]) }
	return &screen{
		neverMirrored: true,
		compose: func(page *ui.Page) {
			s.title = verbatim(fmt.Sprint("Calibration ", len(taps)+1)) // only the log has it
			centre := target(len(taps)).Pixel()
			page.Symbol(art.Target, image.Rectangle{centre, centre}.Inset(-page.Control*3/5), page.Accent)
			lines := []ui.Line{
				{Text: s.tr("Tap the middle of the target"), Style: ui.Style{Font: text.Serif, Ems: 1.7, Lines: 2, Align: text.Centre, Ink: page.Ink}},
				{Text: s.tr("Target %d of %d", len(taps)+1, len(targets)), Style: ui.Style{Ems: 1.2, Align: text.Centre, Ink: page.Ink}},
				{Text: s.language.Text(note), Style: ui.Style{Ems: 1, Lines: 3, Align: text.Centre, Ink: page.Quiet}, Above: page.Gap},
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
			middle := touches[e.Finger].Add(e.At).Mul(.5)
			taps = append(taps, middle)
			touches[e.Finger] = nil
			s.host.Invalidate()
			if len(taps) == len(targets) && !s.correctTouch(taps, target, next) {
				taps = nil
				note = phrase.New("Those taps did not line up. Please try again.")
			}
			return true
		},
	}
}

// correctTouch works out a correction from the taps and tries it. It reports false if they fit none.
func (s *Staff) correctTouch(taps []input.Point, target func(int) input.Point, next func()) bool {
	var wanted []input.Point
	off, diagonal := 0.0, ui.Exact(s.kit.Screen.Size()).Length()
	for i, tap := range taps {
		wanted = append(wanted, target(i))
		off = max(off, tap.Sub(target(i)).Length())
	}
	correction, worst := input.Fit(taps, wanted)
	if worst > consistent*diagonal {
		return false
	}
	if off < trueEnough*diagonal {
		s.replace(formScreen(func() form {
			return form{title: phrase.New("Touch is accurate"), text: s.tr("It needs no correction."), next: s.primary(phrase.New("Continue"), art.Check, next)}
		}))
		return true
	}
	// The correction was measured on the picture. It is kept for the panel, so that it outlasts a rotation.
	toPicture, toPanel := s.panelMaps()
	trial := s.Calibration().Then(toPicture).Then(correction).Then(toPanel)
	s.replace(s.confirmCalibration(trial, next))
	s.trial = &trial
	return true
}

// confirmCalibration has its control in a corner, which only a true calibration will find.
func (s *Staff) confirmCalibration(trial input.Matrix, next func()) *screen {
	left := ui.Countdown{End: s.clock.Now + confirmWithin}
	kept := false
	keep := func() {
		kept = true
		if s.awaitingPIN { // anyone can get this far, so only the PIN saves it
			next()
			s.trial = &trial
			return
		}
		s.submitSettings(calibrationSetting(trial), next)
	}
	return &screen{
		form: func() form {
			words := s.language.Text(phrase.Count(left.Seconds,
				"Touch has been corrected. Tap Keep within %d second, or it goes back to how it was.",
				"Touch has been corrected. Tap Keep within %d seconds, or it goes back to how it was."))
			return form{title: phrase.New("Keep the correction?"), text: words, next: s.primary(phrase.New("Keep"), art.Check, keep)}
		},
		update: func() {
			if !kept && s.host.CountDown(&left) {
				s.pop()
			}
		},
		leave: func() { s.trial = nil },
	}
}

func (s *Staff) panelMaps() (toPicture, toPanel input.Matrix) {
	toPicture = input.Unrotate(s.service.Settings().Rotate).Then(input.Scale(s.kit.Screen.Size()))
	toPanel, _ = toPicture.Inverse()
	return toPicture, toPanel
}

// uncorrected returns where a touch would have landed with no calibration.
func (s *Staff) uncorrected(at input.Point) input.Point {
	toPicture, toPanel := s.panelMaps()
	undo, _ := s.Calibration().Inverse()
	return toPanel.Then(undo).Then(toPicture).Apply(at)
}

func calibrationSetting(m input.Matrix) map[string]string {
	var numbers []string
	for _, n := range m {
		numbers = append(numbers, fmt.Sprintf("%.5f", n))
	}
	return map[string]string{"calibration": strings.Join(numbers, ", ")}
}

// agree reports whether either of two calibrations would do for a panel.
func agree(a, b input.Matrix) bool {
	return !slices.ContainsFunc(targets[:], func(p input.Point) bool { return a.Apply(p).Sub(b.Apply(p)).Length() > trueEnough })
}
