package evdev

import (
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

// capabilities is what a device says it can report.
type capabilities struct{ axes, keys, properties bitmap }

// touchButton returns the button that means a touch, for a single-touch panel or one
// that poses as an absolute mouse. SDL gives no usable motion for those, and reads all others.
func (a *capabilities) touchButton() (button uint16, ok bool) {
	touchpad := a.keys.has(btnToolFinger) && !a.properties.has(propDirect)
	switch {
	case !a.axes.has(absX) || !a.axes.has(absY) || a.axes.has(absMultiX):
	case touchpad || a.keys.has(btnJoystick) || a.keys.has(btnGamepad):
	case a.keys.has(btnTouch):
		return btnTouch, true
	case a.keys.has(btnLeft):
		return btnLeft, true
	}
	return 0, false
}

// panel turns a device's packets into one finger.
type panel struct {
	node   node
	button uint16
	axes   [2]axis

	pressed bool // in the packet being read
	lost    bool // part of that packet was dropped
	down    bool // as last emitted
	at      input.Point
	time    time.Duration // of the packet
}

// claimPanel returns nil for a device that is SDL's. It grabs any other, so that no touch counts twice.
func claimPanel(n node) *panel {
	a := capabilities{
		axes:       query[bitmap](n, getCodes+unix.EV_ABS),
		keys:       query[bitmap](n, getCodes+unix.EV_KEY),
		properties: query[bitmap](n, getProperties),
	}
	button, ok := a.touchButton()
	if !ok || n.grab() != nil {
		return nil
	}
	p := &panel{node: n, button: button}
	p.resync()
	return p
}

// resync asks for the state, as the kernel sends only what changes.
func (p *panel) resync() {
	keys := query[bitmap](p.node, getKeysDown)
	p.axes = [2]axis{query[axis](p.node, getAxis+absX), query[axis](p.node, getAxis+absY)}
	p.pressed = keys.has(int(p.button))
	p.lost = false
}

// take acts only on whole packets, since a button may come before its position.
func (p *panel) take(e event, at time.Duration, emit func(input.Event)) {
	p.time = at
	switch {
	case e.kind == unix.EV_ABS && e.code <= absY:
		p.axes[e.code].value = e.value
	case e.kind == unix.EV_KEY && e.code == p.button:
		p.pressed = e.value != 0
	case e.kind == unix.EV_SYN && e.code == synDropped:
		p.lost = true
	case e.kind == unix.EV_SYN && e.code == synReport:
		if p.lost {
			p.report(input.Cancel, emit) // it may have lifted and landed elsewhere
			p.resync()
		}
		p.endPacket(emit)
	}
}

func (p *panel) endPacket(emit func(input.Event)) {
	if !p.pressed {
		p.report(input.Up, emit) // where it last was: a resistive panel reads nonsense as the pressure goes
		return
	}
	kind := input.Move
	if !p.down {
		kind = input.Down
		p.down = true
	}
	p.at = input.Point{X: p.axes[absX].fraction(), Y: p.axes[absY].fraction()}
	p.report(kind, emit)
}

func (p *panel) report(kind input.Kind, emit func(input.Event)) {
	if p.down {
		p.down = kind == input.Down || kind == input.Move
		emit(input.Event{Kind: kind, Source: input.Touch, Time: p.time, Finger: -int64(p.node), At: p.at}) // SDL's fingers are positive
	}
}

func (a axis) fraction() float64 {
	return (float64(a.value) - float64(a.minimum)) / max(1, float64(a.maximum)-float64(a.minimum))
}
