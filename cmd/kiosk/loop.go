package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/input/sdlinput"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/screens"
	"puzzlekiosk/internal/ui"
)

const (
	frameTime   = time.Second / 60
	slowFrame   = 100 * time.Millisecond
	longestRest = 3 * time.Second
	// SDL hears of a new device only when it is polled.
	longestSleep = 500 * time.Millisecond
)

var errClosed = errors.New("the window was closed")

// loop is the frame loop. It alone touches SDL, the game and the staff's screens.
type loop struct {
	*parts
	ctx      context.Context
	stop     context.CancelFunc
	settings settings.Settings
	watchdog *watchdog
	inbox    *inbox
	buttons  buttons
	light    backlight

	start     time.Time
	now       time.Duration // since start, on the monotonic clock
	closed    bool          // outside opening hours
	took      time.Duration // by the last frame
	restUntil time.Duration // no frame is drawn before then, unless someone comes
	phantoms  input.Phantoms
	stream    input.Stream
	app       *game.App
	staff     *screens.Staff
	scene     scene.Scene

	staffTitle string // as last logged
	whenStill  func() // slow work that only the loop can do

	// These are nil unless the kiosk is being measured.
	actor *game.Actor
	watch func(turn)

	// These are nil while there is no screen.
	screen *display.Display
	reader *sdlinput.Reader
}

// turn describes one time round the loop.
type turn struct {
	began, took time.Duration
	drawn       bool
	cost        display.Cost // if it was drawn
	moving      bool         // so the next is due within a frame
}

// run opens the screen and plays on it until ctx ends.
func (l *loop) run(ctx context.Context) (err error) {
	s := l.settings
	l.watchdog.allow(5)
	defer func() { l.screen, l.reader = nil, nil }()
	if l.screen, err = display.Open(display.Options{Window: s.Window, Resolution: s.Resolution}); err != nil {
		return err
	}
	defer l.screen.Close()
	if l.reader, err = sdlinput.Open(keymap(s), !l.windowed(), l.feed); err != nil {
		return err
	}
	defer l.reader.Close()
	l.inbox.setBell(l.reader.Wake)
	defer l.inbox.setBell(nil)
	defer func() { l.stream.CancelFingers(l.now) }()

	l.sizePictures()
	for shown := false; ctx.Err() == nil && l.settings.Resolution == s.Resolution; {
		if err := l.listen(); err != nil {
			return err
		}
		next, err := l.frame()
		if err != nil {
			return err
		}
		if !shown {
			shown = true
			l.watchdog.allow(1)
			l.announce(l.screen.Info())
		}
		l.reader.Sleep(min(next-time.Since(l.start), longestSleep))
	}
	return nil
}

// listen takes all that has happened since the last frame, so that the next one shows it.
func (l *loop) listen() error {
	l.tick()
	l.fit()
	news := l.reader.Poll(l.now, l.screen.Info().Panel)
	if news.Closed && l.windowed() {
		return errClosed
	}
	if news.Unplugged {
		l.stream.CancelFingers(l.now)
	}
	if news.Changed {
		if err := l.screen.Refresh(); err != nil {
			return err
		}
		l.sizePictures()
		l.fit()
	}
	return nil
}

func (l *loop) windowed() bool { return l.settings.Window != image.Point{} }

// tick reads the clock and takes what other goroutines have sent.
func (l *loop) tick() {
	l.now = time.Since(l.start)
	l.watchdog.feed(l.now)
	l.inbox.drain()
	l.notes.Screen.Release()
}

// feed gives a finger that lifted during a slow frame the benefit of the doubt.
// Events are timed when they are read, so its tap would pass for a hand at rest.
func (l *loop) feed(e input.Event) {
	if !l.phantoms.Admit(e) {
		return
	}
	if e.Kind == input.Up && l.took > slowFrame {
		e.Time -= l.took
	}
	l.stream.Feed(e)
}

func (l *loop) handle(e input.Event) {
	l.restUntil = 0
	if !l.staff.Handle(e) {
		l.app.Handle(e)
	}
	l.notes.Screen.Release()
}

func (l *loop) foundPhantom(e input.Event) {
	const reason = "it keeps repeating, as a fault does"
	if e.Kind.IsKey() {
		l.log.Warn("button ignored", "button", e.Key, "name", e.Name, "reason", reason)
	} else {
		l.log.Warn("touch ignored", "at", fmt.Sprintf("%.0f%%,%.0f%%", 100*e.At.X, 100*e.At.Y), "reason", reason)
	}
}

// fit keeps the picture, the fingers and the layout in step with the screen.
func (l *loop) fit() {
	s := &l.settings
	l.screen.Rotate(s.Rotate)
	size, info := l.screen.Size(), l.screen.Info()
	l.stream.Matrix = l.staff.Calibration().Then(input.Unturn(s.Rotate)).Then(input.Scale(size))
	panel := ui.Panel{Size: size, Inches: cmp.Or(s.ScreenInches, info.Inches), MaxImage: info.MaxImage, Touch: l.windowed() || l.reader.HasTouch()}
	l.app.SetPanel(panel)
	l.staff.SetPanel(panel)
}

// sizePictures rounds up, which saves preparing everything again for a window that grows a little.
func (l *loop) sizePictures() {
	const step = 120
	info := l.screen.Info()
	l.library.SetSide(min((min(info.Panel.X, info.Panel.Y)+step-1)/step*step, info.MaxImage))
}

// frame updates and draws, and returns when the next frame is due.
func (l *loop) frame() (time.Duration, error) {
	next, cue := l.stream.Tick(l.now), input.Never
	if l.actor != nil {
		cue = l.actor.Act(l.now)
	}
	if l.now < l.restUntil {
		return min(next, l.restUntil), nil
	}
	l.update()
	l.app.Draw(&l.scene)
	l.staff.Draw(&l.scene)
	l.notes.Screen.Release()
	drawn, err := l.screen.Draw(&l.scene)
	l.metrics.Frame()
	if title := l.staff.Title(); title != l.staffTitle {
		l.staffTitle = title
		l.log.Info("staff", "screen", title)
	}
	pace := frameTime
	if drawn && l.screen.Info().Paced {
		pace /= 4 // the screen sets the pace; this only stops a spin where vsync is a pretence
	}
	// Where drawing is slow, an invitation must not take all the time that preparing pictures needs.
	if l.took = time.Since(l.start) - l.now; l.took > slowFrame && !l.app.Visited() && !l.staff.IsOpen() {
		l.restUntil = l.now + l.took + min(2*l.took, longestRest)
	}
	due := min(l.app.Next(), l.staff.Next(), cue)
	if l.whenStill != nil && due > l.now {
		l.whenStill()
		l.whenStill = nil
	}
	if l.watch != nil {
		l.watch(turn{began: l.now, took: l.took, drawn: drawn, cost: l.screen.Cost(), moving: due <= l.now})
	}
	return min(next, max(due, l.now+pace)), err
}

// update lets the game rest in the dark while the staff's screens are open.
func (l *loop) update() {
	inviting := !l.app.Visited() && !l.closed
	l.app.SetFooter(l.staff.OffersSetUp(inviting))
	if views, changed := l.staff.Update(l.now); changed {
		l.painter.Order(views)
	}
	attended := l.staff.IsOpen()
	if l.app.SetClosed(l.closed || attended); attended && l.app.Visited() {
		l.app.Dismiss()
	}
	for _, request := range l.app.Update(l.now) {
		if _, render := request.(game.Render); !render || !attended {
			l.serve(request)
		}
	}

	l.buttons.want(l.settings.Buttons, l.staff.LearningPins())
	if l.closed && !attended && !l.app.Visited() {
		l.light.set(0)
	} else {
		l.light.set(l.settings.Brightness / 100)
	}
}

func (l *loop) announce(info display.Info) {
	if want := l.settings.Resolution; want != (image.Point{}) && want != info.Panel {
		l.log.Warn("setting ignored", "reason", fmt.Sprintf("resolution: the screen is not using %dx%d", want.X, want.Y))
	}
	l.log.Info("ready", "version", version, "driver", info.Driver, "renderer", info.Renderer,
		"size", fmt.Sprintf("%dx%d", info.Panel.X, info.Panel.Y), "rotate", l.settings.Rotate)
}
