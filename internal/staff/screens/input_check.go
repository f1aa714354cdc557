package screens

import (
	"fmt"
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// inputTest shows every finger and press as the kiosk understands it.
func (s *Staff) inputTest() *screen {
	var fingers [input.MaxFingers]*image.Point
	last, times := "nothing yet", 0
	return &screen{
		form: func() form {
			return form{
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
				if name := describePress(e); name != last {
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

func describePress(e input.Event) string {
	switch {
	case e.Name == "":
		return e.Key.String()
	case e.Key == input.KeyOther:
		return e.Name + ", which means nothing"
	}
	return fmt.Sprintf("%s, which means %v", e.Name, e.Key)
}
