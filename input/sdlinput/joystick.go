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
		if j := r.joysticks[e.Which]; j != nil && e.Axis < 2 {
			*[]*float64{&j.tilt.X, &j.tilt.Y}[e.Axis] = float64(e.Value) / math.MaxInt16
			j.axes.Tilt(j.tilt, r.arrow)
		}
	case *sdl.JoyHatEvent:
		if j := r.joysticks[e.Which]; j != nil {
			on := func(way uint8) float64 { return float64(min(e.Value&way, 1)) }
			j.hat.Tilt(input.Point{X: on(sdl.HAT_RIGHT) - on(sdl.HAT_LEFT), Y: on(sdl.HAT_DOWN) - on(sdl.HAT_UP)}, r.arrow)
		}
	}
}

func (r *Reader) arrow(kind input.Kind, key input.Key) {
	r.send(input.Event{Kind: kind, Source: input.Joystick, Time: r.timing.now, Key: key})
}
