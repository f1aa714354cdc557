package sdlinput

import (
	"fmt"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/input"
)

// keymap gives keys and joystick buttons their meanings.
type keymap struct {
	keys    map[sdl.Keycode]input.Key
	buttons map[uint8]input.Key
}

// newKeymap gives a key that is listed twice its earlier meaning, so that
// Z can be made an arrow without taking it off the list for undo.
func newKeymap(names map[input.Key][]string) (keymap, error) {
	m := keymap{keys: map[sdl.Keycode]input.Key{}, buttons: map[uint8]input.Key{}}
	for i := range input.KeyOther {
		meaning := input.KeyOther - 1 - i
		for _, name := range names[meaning] {
			var button uint8
			if _, err := fmt.Sscanf(name, "Button %d", &button); err == nil && button > 0 {
				m.buttons[button-1] = meaning
			} else if code := sdl.GetKeyFromName(name); code != sdl.K_UNKNOWN {
				m.keys[code] = meaning
			} else {
				return keymap{}, fmt.Errorf("no key is called %q", name)
			}
		}
	}
	return m, nil
}

func (m keymap) key(code sdl.Keycode) input.Key { return meaningOf(m.keys, code) }

func (m keymap) button(number uint8) input.Key { return meaningOf(m.buttons, number) }

func meaningOf[K comparable](meanings map[K]input.Key, k K) input.Key {
	if meaning, ok := meanings[k]; ok {
		return meaning
	}
	return input.KeyOther
}
