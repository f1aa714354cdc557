package screens

import (
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// button has its English for an ID, so that the focus outlasts a change of language.
func (s *Staff) button(word phrase.Phrase, icon art.Icon, do func()) ui.Control {
	return ui.Control{ID: word.String(), Word: s.language.Text(word), Icon: icon, Do: do}
}

func (s *Staff) primary(word phrase.Phrase, icon art.Icon, do func()) *ui.Control {
	c := s.button(word, icon, do)
	c.Look = ui.Primary
	return &c
}

func (s *Staff) option(word phrase.Phrase, icon art.Icon, on bool, do func()) ui.Control {
	c := s.button(word, icon, do)
	c.Look = ui.ChosenIf(on)
	return c
}

func (s *Staff) link(word phrase.Phrase, icon art.Icon, to func() *screen) ui.Control {
	return s.button(word, icon, func() { s.push(to()) })
}

func (s *Staff) closeButton() *ui.Control {
	return new(s.button(phrase.New("Close"), art.Cross, s.close))
}

// stepper returns a row whose controls call step with -1 and 1.
func (s *Staff) stepper(label phrase.Phrase, value string, step func(by int)) row {
	less := s.button(phrase.New("Less"), art.Minus, func() { step(-1) })
	less.ID = label.String() + " less"
	more := s.button(phrase.New("More"), art.Plus, func() { step(1) })
	more.ID = label.String() + " more"
	return row{label: s.language.Text(label), value: value, controls: []ui.Control{less, more}}
}

// arrows returns those that point back and onwards, the way the language reads.
func (s *Staff) arrows() (back, onward art.Icon) {
	if s.rightToLeft {
		return art.ArrowRight, art.ArrowLeft
	}
	return art.ArrowLeft, art.ArrowRight
}
