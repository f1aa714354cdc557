package evdev

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

func bitmapOf(codes ...int) (s bitmap) {
	for _, code := range codes {
		s[code/bits.UintSize] |= 1 << (code % bits.UintSize)
	}
	return s
}

func TestOnlyThePanelsThatSDLCannotReadAreTaken(t *testing.T) {
	xy := bitmapOf(absX, absY)
	for name, c := range map[string]struct {
		capabilities
		want uint16
	}{
		"resistive":      {capabilities{axes: xy, keys: bitmapOf(btnTouch)}, btnTouch},
		"with a tool":    {capabilities{xy, bitmapOf(btnTouch, btnToolFinger), bitmapOf(propDirect)}, btnTouch},
		"absolute mouse": {capabilities{axes: xy, keys: bitmapOf(btnLeft)}, btnLeft},
		"multi-touch":    {capabilities{axes: bitmapOf(absX, absY, absMultiX), keys: bitmapOf(btnTouch)}, 0},
		"touchpad":       {capabilities{axes: xy, keys: bitmapOf(btnTouch, btnLeft, btnToolFinger)}, 0},
		"mouse":          {capabilities{keys: bitmapOf(btnLeft)}, 0},
		"joystick":       {capabilities{axes: xy, keys: bitmapOf(btnJoystick, btnLeft)}, 0},
		"accelerometer":  {capabilities{axes: xy}, 0},
	} {
		if got, ok := c.touchButton(); got != c.want || ok != (c.want != 0) {
			t.Errorf("%s: got %#x, %v", name, got, ok)
		}
	}
}

func TestPacketsBecomeOneFinger(t *testing.T) {
	var (
		dropped = event{kind: unix.EV_SYN, code: synDropped}
		x       = func(v int32) event { return event{kind: unix.EV_ABS, code: absX, value: v} }
		y       = func(v int32) event { return event{kind: unix.EV_ABS, code: absY, value: v} }
	)
	p := panel{node: -1, button: btnLeft, axes: [2]axis{{minimum: 100, maximum: 200}, {minimum: -50, maximum: 50}}}
	var got []string
	for _, e := range []event{
		x(110), endPacket, // hovering
		press, x(120), y(-20), endPacket, // the button comes first
		x(150), endPacket, // y is as it was
		x(0), release, endPacket,
		x(190), press, endPacket,
		dropped, x(100), endPacket,
	} {
		p.take(e, 0, func(e input.Event) {
			got = append(got, fmt.Sprint([]string{"down", "move", "up", "cancel"}[e.Kind], e.At))
		})
	}
	if want := []string{"down{0.2 0.3}", "move{0.5 0.3}", "up{0.5 0.3}", "down{0.9 0.3}", "cancel{0.9 0.3}"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
