package sdlinput

import (
	"slices"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/input"
)

func TestJoystickAxesHatAndButtons(t *testing.T) {
	keymap, err := newKeymap(map[input.Key][]string{input.KeySelect: {"Button 1"}})
	if err != nil {
		t.Fatal(err)
	}
	var pressed []input.Key
	r := Reader{keymap: keymap, joysticks: map[sdl.JoystickID]*joystick{7: {}}, emit: func(e input.Event) {
		if e.Kind == input.Press {
			pressed = append(pressed, e.Key)
		}
	}}
	for _, event := range []sdl.Event{
		&sdl.JoyAxisEvent{Which: 7, Axis: 1, Value: -32768},
		&sdl.JoyAxisEvent{Which: 7, Axis: 0, Value: 32767}, // into the corner
		&sdl.JoyAxisEvent{Which: 7, Axis: 1},
		&sdl.JoyAxisEvent{Which: 7, Axis: 0},
		&sdl.JoyAxisEvent{Which: 7, Axis: 2, Value: -32768}, // a trigger at rest
		&sdl.JoyHatEvent{Which: 7, Value: sdl.HAT_LEFT},
		&sdl.JoyButtonEvent{Which: 7, Button: 0, State: sdl.PRESSED},
		&sdl.JoyButtonEvent{Which: 7, Button: 9, State: sdl.PRESSED},
	} {
		r.joystickEvent(event)
	}
	if want := []input.Key{input.KeyUp, input.KeyLeft, input.KeySelect, input.KeyOther}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}

func TestRemappedKeyBeatsALaterMeaning(t *testing.T) {
	m, err := newKeymap(map[input.Key][]string{input.KeyUp: {"Z"}, input.KeyUndo: {"Z", "U"}})
	if err != nil || m.key(sdl.K_z) != input.KeyUp || m.key(sdl.K_u) != input.KeyUndo || m.key(sdl.K_q) != input.KeyOther {
		t.Errorf("got %v, %v", m, err)
	}
}
