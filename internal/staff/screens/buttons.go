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
)

// Someone with only four arrows cannot press Skip, so waiting skips too.
const skipAfter = 15 * time.Second

// buttons asks before it listens to the GPIO pins, since a display board may be using them.
func (s *Staff) buttons(next func()) *screen {
	return formScreen(func() form {
		return form{
			title: "Buttons",
			text:  "Does the kiosk have buttons or a joystick? Choose GPIO only if they are wired to the Pi's pins: some screens use the same pins.",
			tiles: []ui.Control{
				button("No buttons", art.Hand, func() { s.submitSettings(map[string]string{"buttons.enabled": "false"}, next) }),
				button("USB", art.Stick, func() { s.replace(s.learn(false, next)) }),
				button("GPIO", art.Buttons, func() {
					s.replace(s.learn(true, next))
					s.learning = true
				}),
			},
			next: primary("No change", art.Check, next),
		}
	})
}

// learn asks for each button in turn.
func (s *Staff) learn(gpio bool, next func()) *screen {
	var names []string // by key; "" if it was skipped, or is a joystick's own axis
	note, asked := "", s.clock.Now
	done := func() bool { return len(names) > int(input.KeyBack) }
	optional := func() bool { return len(names) >= int(input.KeySelect) }
	refuse := func(why string) {
		note = why
		s.host.Invalidate()
	}
	take := func(name string) {
		names = append(names, name)
		note = ""
		asked = s.clock.Now
		s.host.Invalidate()
		if done() {
			s.submitSettings(learnt(gpio, names), next)
		}
	}
	return &screen{
		form: func() form {
			if done() {
				return form{title: "Saving…"}
			}
			f := form{title: fmt.Sprintf("Press %s…", strings.ToUpper(input.Key(len(names)).String())), text: note}
			for key, name := range names {
				if name != "" {
					f.rows = append(f.rows, row{label: strings.ToUpper(input.Key(key).String()), value: name})
				}
			}
			if optional() {
				f.text += "If there is no such button, skip it or wait."
				f.next = primary("Skip", art.ArrowRight, func() { take("") })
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
				refuse(e.Name + " is already taken. ")
			case gpio || slices.Contains(settings.KeyNames(), e.Name):
				take(e.Name)
			default:
				refuse("That one cannot be used for this. A joystick may be mounted the wrong way round. ")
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
