package screens

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/words/phrase"
)

// inputTest shows every finger and press as the kiosk understands it.
func (s *Staff) inputTest() *screen {
	var fingers [input.MaxFingers]*image.Point
	last, times := phrase.New("nothing yet"), 0
	return &screen{
		form: func() form {
			return form{
				title: phrase.New("Test input"), text: s.tr("A ring should sit under each finger. To leave by buttons, press the same one three times."),
				rows: []row{{label: s.tr("Last press"), value: s.language.Text(last)}},
			}
		},
		handle: func(e input.Event) bool {
			switch at := e.At.Pixel(); e.Kind {
			case input.Down, input.Move:
				fingers[e.Finger] = &at
			case input.Up, input.Cancel:
				fingers[e.Finger] = nil
			case input.Press:
				if name := describePress(e); name.String() != last.String() {
					last = name
					times = 0
					s.host.Invalidate()
				}
				times++
				if times == 3 {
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

func describePress(e input.Event) phrase.Phrase {
	switch {
	case e.Name == "":
		return nameOfKey(e.Key)
	case e.Key == input.KeyOther:
		return phrase.New("%s, which means nothing", e.Name)
	}
	return phrase.New("%s, which is the %v", e.Name, nameOfKey(e.Key))
}

func nameOfKey(key input.Key) phrase.Phrase {
	switch key {
	case input.KeyHint:
		return phrase.New("HINT button")
	case input.KeyUndo:
		return phrase.New("UNDO button")
	case input.KeyOther:
		return phrase.New("a button that means nothing")
	default:
		return buttonWords[key].name
	}
}
