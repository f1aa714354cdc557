package screens

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// Someone with only four arrows cannot press Skip, so waiting skips too.
const skipAfter = 15 * time.Second

// buttons asks before it listens to the GPIO pins, since a display board may be using them.
func (s *Staff) buttons(next func()) *screen {
	return s.liveForm(func() form {
		f := form{
			title: phrase.New("Buttons"),
			tiles: []ui.Control{
				s.button(phrase.New("No buttons"), art.Hand, func() { s.submitSettings(map[string]string{"buttons.enabled": "false"}, next) }),
				s.button(verbatim("USB"), art.Stick, func() { s.replace(s.learn(false, next)) }),
			},
			next: s.primary(phrase.New("No change"), art.Check, next),
		}
		if s.status.Machine.ScreenUsesGPIO {
			f.text = s.tr("This screen uses the Pi's GPIO pins, so any buttons must be connected by USB.")
			return f
		}
		f.text = s.tr("Does the kiosk have buttons or a joystick? Choose GPIO only if they are wired to the Pi's pins: some screens use the same pins.")
		f.tiles = append(f.tiles, s.button(verbatim("GPIO"), art.Buttons, func() {
			s.replace(s.learn(true, next))
			s.learning = true
		}))
		return f
	})
}

// buttonWords are by key, for those that are learnt.
var buttonWords = [...]struct{ name, request phrase.Phrase }{
	input.KeyUp:     {phrase.New("UP button"), phrase.New("Press UP…")},
	input.KeyDown:   {phrase.New("DOWN button"), phrase.New("Press DOWN…")},
	input.KeyLeft:   {phrase.New("LEFT button"), phrase.New("Press LEFT…")},
	input.KeyRight:  {phrase.New("RIGHT button"), phrase.New("Press RIGHT…")},
	input.KeySelect: {phrase.New("SELECT button"), phrase.New("Press SELECT…")},
	input.KeyBack:   {phrase.New("BACK button"), phrase.New("Press BACK…")},
}

// learn asks for each button in turn.
func (s *Staff) learn(gpio bool, next func()) *screen {
	var names []string // by key; "" if it was skipped, or is a joystick's own axis
	var note phrase.Phrase
	asked := s.clock.Now
	done := func() bool { return len(names) == len(buttonWords) }
	optional := func() bool { return len(names) >= int(input.KeySelect) }
	refuse := func(why phrase.Phrase) {
		note = why
		s.host.Invalidate()
	}
	take := func(name string) {
		names = append(names, name)
		note = phrase.Phrase{}
		asked = s.clock.Now
		s.host.Invalidate()
		if done() {
			s.submitSettings(learnt(gpio, names), next)
		}
	}
	return &screen{
		form: func() form {
			if done() {
				return form{title: phrase.New("Saving…")}
			}
			f := form{title: buttonWords[len(names)].request, text: s.language.Text(note)}
			for key, name := range names {
				if name != "" {
					f.rows = append(f.rows, row{label: s.language.Text(buttonWords[key].name), value: name})
				}
			}
			if optional() {
				f.text = strings.TrimSpace(f.text + "\n" + s.tr("If there is no such button, skip it or wait."))
				_, onward := s.arrows()
				f.next = s.primary(phrase.New("Skip"), onward, func() { take("") })
			}
			return f
		},
		handle: func(e input.Event) bool {
			switch {
			case e.Kind != input.Press || done():
			case gpio != (e.Source == input.Buttons):
				return e.Key != input.KeyBack
			case e.Name == "" && e.Key == input.Key(len(names)):
				take("")
			case e.Name != "" && slices.Contains(names, e.Name):
				refuse(phrase.New("%s is already taken.", e.Name))
			case gpio || slices.Contains(settings.KeyNames, e.Name):
				take(e.Name)
			default:
				refuse(phrase.New("That one cannot be used for this. A joystick may be mounted the wrong way round."))
			}
			return true
		},
		update: func() {
			if optional() && !done() && s.clock.Reached(asked+skipAfter) {
				take("")
			}
		},
		leave: func() { s.learning = false },
	}
}

// learnt returns the settings for the buttons named. Keys keep their usual meanings too, where those are still free.
func learnt(gpio bool, names []string) map[string]string {
	changes := map[string]string{}
	if gpio {
		changes["buttons.enabled"] = "true"
		for key, name := range names {
			changes[fmt.Sprint("buttons.", input.Key(key))] = name
		}
		return changes
	}
	for key, usual := range settings.Defaults().Keys {
		meant := slices.DeleteFunc(usual, func(name string) bool { return slices.Contains(names, name) })
		if key < len(names) && names[key] != "" {
			meant = append(meant, names[key])
		}
		changes[fmt.Sprint("keys.", input.Key(key))] = strings.Join(meant, ", ")
	}
	return changes
}
