//go:build js

package main

import (
	"strings"
	"syscall/js"
	"time"

	"puzzlekiosk/input"
)

var pointerKinds = map[string]input.Kind{"pointerdown": input.Down, "pointermove": input.Move, "pointerup": input.Up, "pointercancel": input.Cancel}

// keys are by a browser's names for them, in capitals.
var keys = map[string]input.Key{
	"ARROWUP": input.KeyUp, "ARROWDOWN": input.KeyDown, "ARROWLEFT": input.KeyLeft, "ARROWRIGHT": input.KeyRight,
	"ENTER": input.KeySelect, " ": input.KeySelect, "ESCAPE": input.KeyBack, "BACKSPACE": input.KeyBack, "H": input.KeyHint, "Z": input.KeyUndo,
}

func pointerEvent(message js.Value) input.Event {
	e := input.Event{
		Kind: pointerKinds[message.Get("type").String()], Source: input.Touch, Time: timeOf(message),
		Finger: int64(message.Get("finger").Int()), At: input.Point{X: message.Get("x").Float(), Y: message.Get("y").Float()},
	}
	if message.Get("isMouse").Bool() {
		e.Source = input.Mouse
	}
	return e
}

func keyEvent(message js.Value) input.Event {
	name := strings.ToUpper(message.Get("name").String())
	e := input.Event{Kind: input.Release, Source: input.Keyboard, Time: timeOf(message), Key: input.KeyOther, Name: name}
	if key, known := keys[name]; known {
		e.Key = key
	}
	if message.Get("isDown").Bool() {
		e.Kind = input.Press
	}
	return e
}

// timeOf takes an event's own, so that a tap during slow work is still a tap.
func timeOf(message js.Value) time.Duration {
	return milliseconds(message.Get("time")) - milliseconds(js.Global().Get("performance").Get("timeOrigin"))
}
