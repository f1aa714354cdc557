package sdlinput

import (
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
	"puzzlekiosk/input/internal/evdev"
)

const ms = time.Millisecond

// One slow frame lies between two Polls at these times.
const (
	before = 1000 * ms
	after  = 9000 * ms
)

func TestEventsTakeTheKernelsTimes(t *testing.T) {
	down := func(at time.Duration) evdev.Edge { return evdev.Edge{Kind: input.Down, Time: at} }
	up := func(at time.Duration) evdev.Edge { return evdev.Edge{Kind: input.Up, Time: at} }
	for name, c := range map[string]struct {
		edges []evdev.Edge
		kinds []input.Kind // from SDL
		want  []time.Duration
	}{
		"a tap ends": {
			[]evdev.Edge{up(1080 * ms)},
			[]input.Kind{input.Move, input.Up},
			[]time.Duration{1080 * ms, 1080 * ms},
		},
		"a tap, then a rest": {
			[]evdev.Edge{down(2000 * ms), up(2080 * ms), down(3000 * ms), up(8000 * ms)},
			[]input.Kind{input.Down, input.Up, input.Down, input.Move, input.Up},
			[]time.Duration{2000 * ms, 2080 * ms, 3000 * ms, 8000 * ms, 8000 * ms},
		},
		"two fingers, and one stays": {
			[]evdev.Edge{down(2000 * ms), down(2500 * ms), up(3000 * ms)},
			[]input.Kind{input.Down, input.Down, input.Up, input.Move},
			[]time.Duration{2000 * ms, 2500 * ms, 3000 * ms, after},
		},
		"SDL reported the first edge in the last Poll": {
			[]evdev.Edge{down(before), up(1080 * ms), down(5000 * ms), up(5080 * ms)},
			[]input.Kind{input.Up, input.Down, input.Up},
			[]time.Duration{1080 * ms, 5000 * ms, 5080 * ms},
		},
		"the last edge came after the kernel was read": {
			[]evdev.Edge{down(2000 * ms)},
			[]input.Kind{input.Down, input.Up},
			[]time.Duration{2000 * ms, after},
		},
		"the mouse's edges are not a finger's": {
			[]evdev.Edge{{Source: input.Mouse, Kind: input.Down, Time: 2000 * ms}, down(3000 * ms)},
			[]input.Kind{input.Down},
			[]time.Duration{3000 * ms},
		},
		"times out of range": {
			[]evdev.Edge{down(before - ms), up(before - ms), down(after + ms)},
			[]input.Kind{input.Down, input.Up, input.Down},
			[]time.Duration{before, before, after},
		},
	} {
		clock := timing{now: before}
		clock.begin(after)
		clock.useEdges(c.edges)
		var got []time.Duration
		for _, kind := range c.kinds {
			got = append(got, clock.clamp(input.Touch, clock.estimate(input.Touch, kind)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// touchRig is a Reader on SDL's real queue, with no window.
type touchRig struct {
	Reader
	t    *testing.T
	drag input.Drag
}

func newTouchRig(t *testing.T) *touchRig {
	t.Helper()
	runtime.LockOSThread()
	if err := sdl.InitSubSystem(sdl.INIT_EVENTS); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { sdl.QuitSubSystem(sdl.INIT_EVENTS) })
	r := &touchRig{t: t}
	r.emit = func(e input.Event) {
		if e.Kind == input.Down {
			r.drag = input.NewDrag(e, 1)
		} else {
			r.drag.Follow(e)
		}
	}
	return r
}

// poll has SDL report a finger's events at a time.
func (r *touchRig) poll(now time.Duration, types ...uint32) {
	r.t.Helper()
	for _, each := range types {
		padded := [2]sdl.TouchFingerEvent{{Type: each}} // PushEvent reads past the end of the event
		if _, err := sdl.PushEvent(&padded[0]); err != nil {
			r.t.Fatal(err)
		}
	}
	r.Poll(now, image.Pt(800, 480))
}

func TestOnADesktopOnlyTimeAsleepMakesARest(t *testing.T) {
	for slept, wantTap := range map[time.Duration]bool{0: true, 7 * time.Second: false} {
		r := newTouchRig(t)
		r.poll(before, sdl.FINGERDOWN)
		r.slept = slept
		r.poll(after, sdl.FINGERMOTION, sdl.FINGERUP)
		if r.drag.IsTap() != wantTap {
			t.Errorf("asleep for %v: the finger lifted at %v", slept, r.drag.Last())
		}
	}
}

func TestOnADesktopTimesDoNotGoBackwards(t *testing.T) {
	r := newTouchRig(t)
	r.poll(before)
	r.poll(after, sdl.FINGERDOWN, sdl.FINGERUP)
	if r.drag.Last() != after {
		t.Errorf("the finger landed at %v and lifted at %v", after, r.drag.Last())
	}
}

func TestATapAndARestWithinOneSlowFrameAreToldApart(t *testing.T) {
	for length, wantTap := range map[time.Duration]bool{80 * ms: true, 3 * time.Second: false} {
		r := newTouchRig(t)
		panel := r.plugPanel()
		r.poll(before)

		var now unix.Timespec
		if err := unix.ClockGettime(unix.CLOCK_MONOTONIC, &now); err != nil {
			t.Fatal(err)
		}
		landed := time.Duration(now.Nano()) - 4*time.Second
		writeTrackingID(t, panel, landed, 7)
		writeTrackingID(t, panel, landed+length, -1)
		r.poll(time.Hour, sdl.FINGERDOWN, sdl.FINGERMOTION, sdl.FINGERUP)
		if r.drag.IsTap() != wantTap {
			t.Errorf("a touch of %v: IsTap is %v", length, !wantTap)
		}
	}
}

// plugPanel gives the Reader a pipe as its one device, and returns the other end.
func (r *touchRig) plugPanel() *os.File {
	r.t.Helper()
	path := filepath.Join(r.t.TempDir(), "event0")
	if err := unix.Mkfifo(path, 0o600); err != nil {
		r.t.Fatal(err)
	}
	panel, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { panel.Close() })
	r.devices, err = evdev.Open(filepath.Dir(path))
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(r.devices.Close)
	return panel
}

// writeTrackingID writes the struct input_event with which a finger lands, or with -1 lifts.
func writeTrackingID(t *testing.T, panel *os.File, at time.Duration, id int32) {
	t.Helper()
	const absTrackingID = 0x39
	event := struct {
		Time       unix.Timeval
		Type, Code uint16
		Value      int32
	}{unix.NsecToTimeval(int64(at)), unix.EV_ABS, absTrackingID, id}
	if err := binary.Write(panel, binary.NativeEndian, event); err != nil {
		t.Fatal(err)
	}
}
