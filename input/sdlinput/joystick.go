package sdlinput

import (
	"math"
	"strconv"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/input"
)

// joystick is an open device. Encoders report their stick as two axes or as a hat.
type joystick struct {
	device    *sdl.Joystick
	tilt      input.Point
	axes, hat input.Stick
}

func (r *Reader) joystickEvent(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.JoyDeviceAddedEvent:
		if device := sdl.JoystickOpen(int(e.Which)); device != nil {
			r.joysticks[device.InstanceID()] = &joystick{device: device}
		}
	case *sdl.JoyDeviceRemovedEvent:
		// SDL has already reported its sticks and buttons as let go.
		if j := r.joysticks[e.Which]; j != nil {
			j.device.Close()
			delete(r.joysticks, e.Which)
		}
	case *sdl.JoyButtonEvent:
		r.key(input.Joystick, r.keymap.button(e.Button), "Button "+strconv.Itoa(int(e.Button)+1), e.State)
	case *sdl.JoyAxisEvent:
		if j := r.joysticks[e.Which]; j != nil {
			j.moveAxis(e.Axis, e.Value, r.arrow)
		}
	case *sdl.JoyHatEvent:
		if j := r.joysticks[e.Which]; j != nil {
			j.hat.Tilt(hatPosition(e.Value), r.arrow)
		}
	}
}

// moveAxis ignores all but the first two axes.
func (j *joystick) moveAxis(axis uint8, value int16, emit func(input.Kind, input.Key)) {
	position := float64(value) / math.MaxInt16
	switch axis {
	case 0:
		j.tilt.X = position
	case 1:
		j.tilt.Y = position
	default:
		return
	}
	j.axes.Tilt(j.tilt, emit)
}

func hatPosition(switches uint8) (at input.Point) {
	if switches&sdl.HAT_LEFT != 0 {
		at.X--
	}
	if switches&sdl.HAT_RIGHT != 0 {
		at.X++
	}
	if switches&sdl.HAT_UP != 0 {
		at.Y--
	}
	if switches&sdl.HAT_DOWN != 0 {
		at.Y++
	}
	return at
}

func (r *Reader) arrow(kind input.Kind, key input.Key) {
	r.send(input.Event{Kind: kind, Source: input.Joystick, Time: r.timing.now, Key: key})
}
