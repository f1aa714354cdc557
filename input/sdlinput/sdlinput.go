// Package sdlinput reads fingers, the mouse, keys and joysticks from SDL.
// Except for Wake, it must be used on the main thread while a window is open.
package sdlinput

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/input"
	"puzzlekiosk/input/internal/evdev"
)

// News is what else happened during a Poll.
type News struct {
	Closed    bool // the window's user asked to close it
	Changed   bool // it was uncovered or resized, and must be painted afresh
	Unplugged bool // a device has gone, and its fingers will send no Up
}

// Reader is SDL's event queue.
type Reader struct {
	keymap    keymap
	joysticks map[sdl.JoystickID]*joystick
	pointer   pointer
	devices   *evdev.Devices // nil on a desktop, where SDL needs no help
	emit      func(input.Event)
	timing    timing
	slept     time.Duration // in SDL, since the last Poll
}

// Open starts reading. Keys lists, for each meaning, the names of its keys as
// SDL spells them, or "Button 1" and so on for a joystick's buttons. With
// hidePointer the pointer shows only while a mouse is being moved.
func Open(keys map[input.Key][]string, hidePointer bool, emit func(input.Event)) (*Reader, error) {
	keymap, err := newKeymap(keys)
	if err != nil {
		return nil, err
	}
	r := &Reader{keymap: keymap, joysticks: map[sdl.JoystickID]*joystick{}, emit: emit}
	if driver, _ := sdl.GetCurrentVideoDriver(); strings.EqualFold(driver, "kmsdrm") {
		r.devices, err = evdev.Open("/dev/input")
		if err != nil {
			return nil, err
		}
	}
	sdl.SetHint("SDL_TOUCH_MOUSE_EVENTS", "0")
	sdl.SetHint("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
	sdl.SetHint("SDL_JOYSTICK_HIDAPI", "0") // the kernel's drivers are enough, and need no polling of USB
	if err := sdl.InitSubSystem(sdl.INIT_JOYSTICK); err != nil {
		r.Close()
		return nil, fmt.Errorf("starting joysticks: %w", err)
	}
	sdl.StopTextInput()
	r.pointer = newPointer(hidePointer)
	return r, nil
}

// Close releases the devices.
func (r *Reader) Close() {
	if r.devices != nil {
		r.devices.Close()
	}
	sdl.QuitSubSystem(sdl.INIT_JOYSTICK)
}

// SetKeys changes the keys' meanings, which are given as to Open.
func (r *Reader) SetKeys(keys map[input.Key][]string) error {
	keymap, err := newKeymap(keys)
	if err == nil {
		r.keymap = keymap
	}
	return err
}

// HasTouch reports whether a touchscreen is attached.
func (r *Reader) HasTouch() bool {
	return sdl.GetNumTouchDevices() > 0 || r.devices != nil && r.devices.HasPanel()
}

// Poll emits every waiting event. The window's size turns the mouse's pixels into fractions.
//
// Events are timed on the clock that now was just read from: between the last Poll and
// now, and in order within each Source. Fingers and the mouse get the time at which they
// acted, as nearly as it is known. Keys and joysticks get now.
func (r *Reader) Poll(now time.Duration, window image.Point) (news News) {
	r.timing.begin(now)
	if r.devices != nil {
		edges, unplugged := r.devices.Read(now, r.send)
		r.timing.useEdges(edges)
		news.Unplugged = unplugged
	} else {
		r.timing.assumeEarliest(r.slept)
		r.slept = 0
	}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		switch e := event.(type) {
		case *sdl.TouchFingerEvent:
			r.finger(e)
		case *sdl.MouseMotionEvent:
			r.mouseMoved(e, window)
		case *sdl.MouseButtonEvent:
			r.mouseButton(e, window)
		case *sdl.KeyboardEvent:
			if e.Repeat == 0 {
				r.key(input.Keyboard, r.keymap.key(e.Keysym.Sym), sdl.GetKeyName(e.Keysym.Sym), e.State)
			}
		case *sdl.WindowEvent:
			news.Changed = news.Changed || e.Event == sdl.WINDOWEVENT_EXPOSED || e.Event == sdl.WINDOWEVENT_SIZE_CHANGED
		case *sdl.QuitEvent:
			news.Closed = true
		default:
			r.joystickEvent(event)
		}
	}
	r.pointer.tick(now)
	return news
}

// Sleep returns when there is input, Wake is called or the time is up.
func (r *Reader) Sleep(limit time.Duration) {
	if r.devices != nil {
		r.devices.Sleep(limit)
	} else if limit > 0 {
		began := time.Now()
		waitForEvent(limit)
		r.slept += time.Since(began)
	}
}

// Wake ends the present or the next Sleep. Any goroutine may call it before Close.
func (r *Reader) Wake() {
	if r.devices != nil {
		r.devices.Wake()
	} else {
		pushEmptyEvent()
	}
}

func (r *Reader) send(e input.Event) {
	e.Time = r.timing.clamp(e.Source, e.Time)
	r.emit(e)
}

func (r *Reader) finger(e *sdl.TouchFingerEvent) {
	kind := input.Move
	switch e.Type {
	case sdl.FINGERDOWN:
		kind = input.Down
		r.pointer.hide()
	case sdl.FINGERUP:
		kind = input.Up
	}
	r.send(input.Event{
		Kind: kind, Source: input.Touch, Time: r.timing.estimate(input.Touch, kind),
		Finger: int64(e.TouchID)<<32 ^ int64(e.FingerID), // two panels may number their fingers alike
		At:     input.Point{X: float64(e.X), Y: float64(e.Y)},
	})
}

func (r *Reader) key(source input.Source, key input.Key, name string, state uint8) {
	kind := input.Release
	if state == sdl.PRESSED {
		kind = input.Press
	}
	r.send(input.Event{Kind: kind, Source: source, Time: r.timing.now, Key: key, Name: name})
}
