package evdev

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

func setOf(codes ...int) (s set) {
	for _, code := range codes {
		s[code/bits.UintSize] |= 1 << (code % bits.UintSize)
	}
	return s
}

func TestOnlyThePanelsThatSDLCannotReadAreTaken(t *testing.T) {
	xy := setOf(absX, absY)
	for name, c := range map[string]struct {
		abilities
		want uint16
	}{
		"resistive":      {abilities{axes: xy, keys: setOf(btnTouch)}, btnTouch},
		"with a tool":    {abilities{xy, setOf(btnTouch, btnToolFinger), setOf(propDirect)}, btnTouch},
		"absolute mouse": {abilities{axes: xy, keys: setOf(btnLeft)}, btnLeft},
		"multi-touch":    {abilities{axes: setOf(absX, absY, absMultiX), keys: setOf(btnTouch)}, 0},
		"touchpad":       {abilities{axes: xy, keys: setOf(btnTouch, btnLeft, btnToolFinger)}, 0},
		"mouse":          {abilities{keys: setOf(btnLeft)}, 0},
		"joystick":       {abilities{axes: xy, keys: setOf(btnJoystick, btnLeft)}, 0},
		"accelerometer":  {abilities{axes: xy}, 0},
	} {
		if got, ok := c.contact(); got != c.want || ok != (c.want != 0) {
			t.Errorf("%s: got %#x, %v", name, got, ok)
		}
	}
}

func TestPacketsBecomeOneFinger(t *testing.T) {
	var (
		end, dropped = event{kind: unix.EV_SYN, code: synReport}, event{kind: unix.EV_SYN, code: synDropped}
		press, lift  = event{kind: unix.EV_KEY, code: btnLeft, value: 1}, event{kind: unix.EV_KEY, code: btnLeft}
		x            = func(v int32) event { return event{kind: unix.EV_ABS, code: absX, value: v} }
		y            = func(v int32) event { return event{kind: unix.EV_ABS, code: absY, value: v} }
	)
	p := panel{node: -1, button: btnLeft, axes: [2]axis{{least: 100, most: 200}, {least: -50, most: 50}}}
	var got []string
	for _, e := range []event{
		x(110), end, // hovering
		press, x(120), y(-20), end, // the button comes first
		x(150), end, // y is as it was
		x(0), lift, end,
		x(190), press, end,
		dropped, x(100), end,
	} {
		p.take(e, func(e input.Event) {
			got = append(got, fmt.Sprint([]string{"down", "move", "up", "cancel"}[e.Kind], e.At))
		})
	}
	if want := []string{"down{0.2 0.3}", "move{0.5 0.3}", "up{0.5 0.3}", "down{0.9 0.3}", "cancel{0.9 0.3}"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
