package evdev

import (
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

// An Edge is a finger or the left mouse button going down or up, on a device that SDL reads.
type Edge struct {
	Source input.Source // Touch or Mouse
	Kind   input.Kind   // Down or Up
	Time   time.Duration
}

// edge returns the Edge that an event is, without its time, or false.
func (e event) edge() (Edge, bool) {
	finger := e.kind == unix.EV_ABS && e.code == absTrackingID
	button := e.kind == unix.EV_KEY && e.code == btnLeft
	switch {
	case finger && e.value >= 0:
		return Edge{Source: input.Touch, Kind: input.Down}, true
	case finger:
		return Edge{Source: input.Touch, Kind: input.Up}, true
	case button && e.value == 1:
		return Edge{Source: input.Mouse, Kind: input.Down}, true
	case button && e.value == 0:
		return Edge{Source: input.Mouse, Kind: input.Up}, true
	}
	return Edge{}, false
}
