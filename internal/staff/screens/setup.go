package screens

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// step makes a screen of the set-up. When it is done it calls next, which replaces it.
type step func(next func()) *screen

// setUpSteps are those for a new kiosk. Touch comes first, since every other step needs it.
func (s *Staff) setUpSteps() []step {
	steps := []step{s.languageOrRestore, s.rotation, s.screenSize, s.loudspeaker, s.buttons, s.confirmZone, s.choosePIN}
	if !s.host.Hands.UsingKeys() {
		steps = slices.Insert(steps, 0, s.calibration)
	}
	return steps
}

func (s *Staff) runSteps(steps []step) {
	if len(steps) > 0 {
		s.replace(steps[0](func() { s.runSteps(steps[1:]) }))
		return
	}
	s.replace(formScreen(func() form {
		return form{
			title: phrase.New("The kiosk is ready"),
			text: s.language.Text(paragraphs(
				phrase.New("To come back here, tap the four corners of the screen one after another, and give the PIN."),
				phrase.New("With buttons, press up, up, down, down, left, right, left, right."),
				phrase.New("To add your pictures, plug in a USB stick."))),
			back: s.closeButton(), next: s.primary(phrase.New("Staff screen"), art.Sliders, func() { s.replace(s.home()) }),
		}
	}))
}

// languageOrRestore offers a way past all the steps but the PIN.
func (s *Staff) languageOrRestore(next func()) *screen {
	onlyPIN := func() {
		s.pop()
		s.runSteps([]step{s.choosePIN})
	}
	sc := s.staffLanguage(next)
	languages := sc.form
	sc.form = func() form {
		f := languages()
		f.tools = []ui.Control{s.link(phrase.New("Restore a kiosk"), art.Stick, func() *screen { return s.restoreInSetUp(onlyPIN) })}
		return f
	}
	return sc
}

func (s *Staff) setUpMenu() *screen {
	link := func(word phrase.Phrase, icon art.Icon, to step) ui.Control {
		return s.link(word, icon, func() *screen { return to(s.pop) })
	}
	return formScreen(func() form {
		return form{title: phrase.New("Set-up"), tiles: []ui.Control{
			link(phrase.New("Rotation"), art.Again, s.rotation),
			link(phrase.New("Calibrate touch"), art.Target, s.calibration),
			link(phrase.New("Screen size"), art.Ruler, s.screenSize),
			link(phrase.New("Buttons"), art.Buttons, s.buttons),
			s.link(phrase.New("Test input"), art.Hand, s.inputTest),
			link(phrase.New("Change PIN"), art.Lock, s.choosePIN),
		}}
	})
}

func (s *Staff) rotation(next func()) *screen {
	rotate := func(degrees int) func() {
		next := func(now settings.Settings) string { return strconv.Itoa((now.Rotate + degrees) % 360) }
		return func() { s.adjust("rotate", next, nil) }
	}
	return formScreen(func() form {
		turns := []ui.Control{s.button(phrase.New("Turn left"), art.Undo, rotate(270)), s.button(phrase.New("Turn right"), art.Again, rotate(90))}
		if s.rightToLeft { // so that left is still on the left
			slices.Reverse(turns)
		}
		return form{
			title: phrase.New("Which way up?"), text: s.tr("Turn the picture until these words are upright. Touch turns with it."),
			tiles: turns,
			next:  s.primary(phrase.New("It is upright"), art.Check, next),
		}
	})
}

var commonInches = []float64{3.5, 4, 5, 7, 8, 10.1, 11.6, 13.3, 15.6, 17, 19, 21.5, 24, 27, 32, 43, 49, 55, 65}

func (s *Staff) screenSize(next func()) *screen {
	return formScreen(func() form {
		size := s.kit.Screen.Size()
		inches := math.Round(10*math.Hypot(float64(size.X), float64(size.Y))/s.kit.PerMM/25.4) / 10
		return form{
			title: phrase.New("Screen size"), text: s.tr("This sizes the controls for fingers. When it is right, the bar is 4 cm long."),
			rows: []row{s.stepper(phrase.New("From corner to corner"), s.tr("%v inches", inches), func(by int) {
				s.adjust("screen_inches", func(now settings.Settings) string {
					return fmt.Sprint(neighbour(commonInches, cmp.Or(now.ScreenInches, inches), by))
				}, nil)
			})},
			figure: func(page *ui.Page, r image.Rectangle) {
				bar := ui.Centred(r, image.Pt(int(40*page.PerMM+.5), page.Em))
				page.Panel(bar, 0, page.Accent)
			},
			next: s.primary(phrase.New("That is right"), art.Check, next),
		}
	})
}

// neighbour returns the next of some rising values above or below now, or the last that way.
func neighbour(values []float64, now float64, by int) float64 {
	i, found := slices.BinarySearch(values, now)
	if found || by < 0 {
		i += by
	}
	return values[max(0, min(i, len(values)-1))]
}
