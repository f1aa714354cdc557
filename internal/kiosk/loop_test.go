package kiosk

import (
	"bytes"
	"image"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff"
)

func oneGame(t *testing.T) *loop {
	t.Helper()
	unseen(t)
	pictures := t.TempDir()
	rig.Must(t, os.Symlink(rig.Photographs(t)[0], filepath.Join(pictures, "one.jpg")))
	l := testLoop(t, "pictures", pictures, "game", "slide", "level", "hard", "idle_seconds", "3600")
	giveUp(t, l)
	return l
}

// lastTile returns where the last of the tiles is drawn, which in a deal is left of the gap.
func (l *loop) lastTile() (r image.Rectangle) {
	for _, s := range l.scene.Sprites {
		if s.Image != nil && s.From.Dx() == s.Image.Bounds().Dx()/3 {
			r = s.To
		}
	}
	return r
}

func TestTheNextFrameShowsEachEvent(t *testing.T) {
	l := oneGame(t)
	push := func(e sdl.Event) {
		_, err := sdl.PushEvent(e)
		rig.Must(t, err)
	}
	// PushEvent reads more than these events hold, so each is the first of several.
	key := func(code sdl.Keycode) func() {
		return func() {
			push(&(&[4]sdl.KeyboardEvent{{Type: sdl.KEYDOWN, State: sdl.PRESSED, Keysym: sdl.Keysym{Sym: code}}})[0])
			push(&(&[4]sdl.KeyboardEvent{{Type: sdl.KEYUP, Keysym: sdl.Keysym{Sym: code}}})[0])
		}
	}
	var tile image.Rectangle
	finger := func(kind uint32, right int) func() {
		return func() {
			if kind == sdl.FINGERDOWN {
				tile = l.lastTile()
			}
			at := tile.Min.Add(image.Pt(20+right, 20))
			push(&(&[4]sdl.TouchFingerEvent{{Type: kind, X: float32(at.X) / 800, Y: float32(at.Y) / 480}})[0])
		}
	}
	button := func() {
		l.buttons.emit(input.Event{Kind: input.Press, Source: input.Buttons, Key: input.KeyLeft})
		l.buttons.emit(input.Event{Kind: input.Release, Source: input.Buttons, Key: input.KeyLeft})
	}
	steps := []struct {
		name string
		do   func()
	}{
		{"the waking key", key(sdl.K_x)},
		{"an arrow", key(sdl.K_RIGHT)}, {"the arrow back", key(sdl.K_LEFT)}, {"a refused arrow", key(sdl.K_LEFT)},
		{"a finger landing", finger(sdl.FINGERDOWN, 0)}, {"a drag of two pixels", finger(sdl.FINGERMOTION, 2)},
		{"a long drag", finger(sdl.FINGERMOTION, 90)}, {"the finger lifting", finger(sdl.FINGERUP, 90)},
		{"a button", button}, {"select", key(sdl.K_RETURN)},
	}
	look := func() []byte {
		shot, err := l.screen.Capture()
		rig.Must(t, err)
		return shot.Pix
	}
	var before []byte // the screen at rest, when the event was sent
	l.onFrame = func(frame frameStats) {
		switch {
		case before != nil:
			if !frame.drawn || bytes.Equal(before, look()) {
				t.Errorf("the frame after %s does not show it", steps[0].name)
			}
			before, steps = nil, steps[1:]
			if len(steps) == 0 {
				l.stop()
			}
		case len(steps) > 0 && !frame.moving && !l.lastTile().Empty():
			before = look()
			steps[0].do()
		}
	}
	rig.Must(t, l.run())
}

func TestClosedHoursDrawNothing(t *testing.T) {
	l := oneGame(t)
	l.closed = true
	rested := 0
	l.onFrame = func(frame frameStats) {
		switch {
		case rested > 0 && (frame.drawn || frame.moving):
			t.Errorf("at %v it is drawing", frame.began)
		case !frame.moving:
			rested++
		}
		// An hour passes at each frame.
		l.start = l.start.Add(-time.Hour)
		if rested == 48 || t.Failed() {
			l.stop()
		}
		l.inbox.wake()
	}
	rig.Must(t, l.run())
}

// slowLog holds up the recording of a play, which is logged before it is saved.
type slowLog struct{}

func (slowLog) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("msg=left")) {
		time.Sleep(time.Second)
	}
	return len(line), nil
}

func TestStoppingWaitsForAPlayToBeSaved(t *testing.T) {
	l := oneGame(t)
	l.log = slog.New(slog.NewTextHandler(slowLog{}, nil))
	l.onFrame = func(frameStats) {
		if !l.app.Visited() {
			l.host.Handle(input.Event{Kind: input.Press, Source: input.Keyboard, Key: input.KeyOther, Time: l.now})
			return
		}
		l.app.EndVisit()
		l.startRequests()
		l.stop()
	}
	rig.Must(t, l.run())
	var sheet strings.Builder
	rig.Must(t, l.service.Plays.WriteCSV(t.Context(), &sheet))
	if r := l.service.Plays.Count(t.Context(), staff.ReportScope{}); r.Visits != 1 || !strings.Contains(sheet.String(), ",left,") {
		t.Errorf("%d visits were saved, and\n%s", r.Visits, &sheet)
	}
}

func TestMeterCountsDroppedFramesOnlyWhileSomethingMoves(t *testing.T) {
	const ms = time.Millisecond
	var m meter
	for _, each := range []frameStats{
		{began: ms, took: 900 * ms, drawn: true},
		{began: 1000 * ms, took: 2 * ms, drawn: true, moving: true},
		{began: 1002 * ms, took: 17 * ms, drawn: true, moving: true, cost: display.Cost{Waited: 13 * ms, Calls: 7}},
		{began: 1019 * ms, took: 50 * ms, drawn: true},
		{began: 2000 * ms, took: ms},
		{began: 3000 * ms, took: 3 * ms, drawn: true},
	} {
		m.add(each)
	}
	var report strings.Builder
	m.print(&report, "1")
	said := strings.Join(strings.Fields(report.String()), " ")
	for _, want := range []string{"4 frames", "work for a frame 3.0 50.0", "moving frames 17.0 50.0", "60 Hz: 2 of 4", "7 draw calls"} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in\n%s", want, &report)
		}
	}
}
