package kiosk

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/input/sdlinput"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/screens"
	"puzzlekiosk/internal/staff/web"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/visit"
)

const (
	frameTime   = time.Second / 60
	slowFrame   = 100 * time.Millisecond
	longestRest = 3 * time.Second
	// SDL hears of a new device only when it is polled.
	longestSleep = 500 * time.Millisecond
)

var errClosed = errors.New("the window was closed")

// loop is the frame loop. It alone touches SDL and the screens.
type loop struct {
	// Any goroutine may use these.
	ctx              context.Context
	stop             context.CancelFunc
	log              *slog.Logger
	version, powerOn string
	inbox            *inbox
	service          *staff.Service
	web              *web.Server
	metrics          *stats.Metrics
	speaker          *sound.Player
	collector        collector
	inUse            atomic.Bool              // by a visitor, or by staff
	panel            atomic.Pointer[ui.Panel] // nil until there has been a screen

	settings   settings.Settings
	watchdog   *watchdog
	crashes    crashnote.Notes
	painter    *picture.Painter
	buttons    buttons
	backlight  *backlight
	television *television
	jigsaws    jigsawStore
	// workers are waited for, so that every play is saved, and no child or half-made change outlives the kiosk.
	workers sync.WaitGroup
	// These are nil until one has been asked for.
	cancelCloseup, cancelSpeech context.CancelFunc
	// visit returns the start of the present or last one. It may wait.
	visit func() stats.Visit

	start     time.Time
	now       time.Duration // since start, on the monotonic clock
	closed    bool          // outside opening hours
	standby   bool          // the screen should be asleep
	restUntil time.Duration // no frame is drawn before then, unless someone comes

	phantoms input.Phantoms
	stream   input.Stream
	host     *ui.Host
	app      *visit.App
	staff    *screens.Staff
	scene    scene.Scene

	staffWasOpen bool   // at the last update
	staffTitle   string // as last logged
	whenStill    func() // slow work that only the loop can do

	// These are nil unless the kiosk is being measured.
	actor   *visit.Actor
	onFrame func(frameStats)

	// These are nil while there is no screen.
	screen *display.Display
	reader *sdlinput.Reader

	screenStale bool // it must be opened again
}

// frameStats describes one time round the loop.
type frameStats struct {
	began, took time.Duration
	drawn       bool
	cost        display.Cost // if it was drawn
	moving      bool         // so the next is due within a frame
}

// showFrames runs until ctx ends, or the screen must be opened again.
func (l *loop) showFrames(ctx context.Context, opened display.Options) error {
	for first := true; ctx.Err() == nil && !l.mustReopen(opened); first = false {
		if err := l.poll(); err != nil {
			return err
		}
		next, err := l.frame()
		if err != nil {
			return err
		}
		if first {
			l.watchdog.allow(1)
			l.collector.noteStarted()
			l.logReady(l.screen.Info())
			l.noteRenderer(l.screen.Info().GPU)
		}
		l.reader.Sleep(min(next-time.Since(l.start), longestSleep))
	}
	return nil
}

// poll takes all that has happened since the last frame, so that the next one shows it.
func (l *loop) poll() error {
	l.tick()
	l.fitToScreen()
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
		l.fitToScreen()
	}
	return nil
}

// tick reads the clock and takes what other goroutines have sent.
func (l *loop) tick() {
	l.now = time.Since(l.start)
	l.host.Clock.Now = l.now
	l.watchdog.feed(l.now)
	l.inbox.drain()
	l.crashes.Screen.Clear()
}

// frame updates and draws, and returns when the next frame is due.
func (l *loop) frame() (time.Duration, error) {
	inputDue := l.stream.Tick(l.now)
	actorDue := input.Never
	if l.actor != nil {
		actorDue = l.actor.Act(l.now)
	}
	if l.now < l.restUntil {
		return min(inputDue, l.restUntil), nil
	}

	l.update()
	l.host.Draw(&l.scene)
	l.crashes.Screen.Clear()
	drawn, err := l.screen.Draw(&l.scene)
	l.metrics.Frame()
	l.logStaffScreen()

	took := time.Since(l.start) - l.now
	// Where drawing is slow, an invitation must not take all the time that preparing pictures needs.
	if took > slowFrame && !l.app.Visited() && !l.staff.IsOpen() {
		l.restUntil = l.now + took + min(2*took, longestRest)
	}
	due := min(l.host.Clock.Next(), actorDue)
	if l.whenStill != nil && due > l.now {
		l.whenStill()
		l.whenStill = nil
	}
	if l.onFrame != nil {
		l.onFrame(frameStats{began: l.now, took: took, drawn: drawn, cost: l.screen.Cost(), moving: due <= l.now})
	}
	leastGap := frameTime
	if drawn && l.screen.Info().Paced {
		leastGap /= 4 // the screen sets the pace; this only stops a spin where vsync does not really wait
	}
	return min(inputDue, max(due, l.now+leastGap)), err
}

func (l *loop) update() {
	l.coordinateScreens()
	l.host.Update(l.now)
	l.startRequests()
	l.buttons.want(l.settings.Buttons, l.staff.LearningPins())
	l.lightScreen()
}

// coordinateScreens ends any visit when the staff's screens open, and has the invitation make room for their prompt.
func (l *loop) coordinateScreens() {
	if l.staff.IsOpen() && !l.staffWasOpen {
		l.app.MakeWayForStaff()
	}
	l.staffWasOpen = l.staff.IsOpen()
	l.inUse.Store(l.staff.IsOpen() || l.app.Visited())
	l.app.SetClosed(l.closed)
	l.app.SetFooter(l.staff.PromptsSetUp())
	l.staff.SetInviting(!l.app.Visited() && !l.closed)
}

func (l *loop) logStaffScreen() {
	if title := l.staff.Title(); title != l.staffTitle {
		l.staffTitle = title
		l.log.Info("staff", "screen", title)
	}
}
