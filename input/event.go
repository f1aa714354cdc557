// Package input turns what devices report into events that a game can trust.
// It has no clock: every time is handed in, as a duration since some start.
package input

import (
	"math"
	"time"

	"puzzlekiosk/puzzle"
)

// Never is the deadline of something that waits for nothing.
const Never = time.Duration(math.MaxInt64)

// Event is one thing that a finger or a key did.
type Event struct {
	Kind   Kind
	Source Source
	Time   time.Duration

	// Finger and At belong to Down, Move, Up and Cancel. A device reports any
	// Finger it likes, and At in fractions of the panel. Out of a Stream, Finger
	// is below MaxFingers and At is in the picture's pixels.
	Finger int64
	At     Point

	// Key belongs to Press, Repeat and Release.
	Key Key
	// Name, on a Press, is the pin or key as the settings would name it, if it has one.
	Name string
}

// Kind says what happened.
type Kind uint8

// What fingers do, then what keys do.
const (
	Down Kind = iota
	Move
	Up
	Cancel // the finger is gone, and must have no effect

	Press
	Repeat // the arrow is still held
	Release
)

// IsKey reports whether the event is a key's rather than a finger's.
func (k Kind) IsKey() bool { return k >= Press }

// Source is the sort of device that an event came from.
type Source uint8

// The sources.
const (
	Touch Source = iota
	Mouse
	Keyboard
	Buttons
	Joystick

	sources = iota
)

// Key is what a key, a button or a joystick's push means.
type Key uint8

// The keys. The arrows come first, in the order of their directions.
const (
	KeyUp Key = iota
	KeyDown
	KeyLeft
	KeyRight
	KeySelect
	KeyBack
	KeyHint
	KeyUndo
	KeyOther // means nothing, but shows that someone is there

	keys = iota
)

func (k Key) String() string {
	return [keys]string{"up", "down", "left", "right", "select", "back", "hint", "undo", "other"}[k]
}

// Direction returns the way an arrow points, or false for any other key.
func (k Key) Direction() (puzzle.Direction, bool) { return puzzle.Direction(k), k <= KeyRight }
