// Package screens is the screens behind the PIN. Like the game it is driven by
// events and the time, and whatever is slow it has done elsewhere.
package screens

import (
	"context"
	"image/color"
	"io"
	"os"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/ui"
)

// closeAfter is how long the screens stay open with nobody at them.
const closeAfter = 2 * time.Minute

// Kiosk is what the screens act on. But for Go and Chime, nothing here is called in the frame loop.
type Kiosk struct {
	// Go runs work on another goroutine. The work's post runs a function back in the frame loop.
	Go    func(work func(ctx context.Context, post func(func())))
	Chime func()

	Settings *settings.Store
	Secrets  *secrets.File
	Pictures *pictures.Store

	Report            func(context.Context) Report
	Zones             func() []string
	SetTime           func(context.Context, time.Time) error
	SetZone           func(context.Context, string) error
	Restart, PowerOff func(context.Context) error

	// UseStick mounts a stick for as long as use runs.
	UseStick   func(ctx context.Context, s Stick, writable bool, use func(*os.Root) error) error
	WritePlays func(context.Context, io.Writer) error
	// Invite opens the web page, and returns the address that signs a phone in.
	Invite func(host string) (string, error)
	Shut   func()
}

// Report is the state of the machine.
type Report struct {
	Version   string
	Addresses []string
	Celsius   float64 // 0 if unknown
	Voltage   string
	Free      uint64
	Backlight bool
	Languages map[string]string // names, by code

	Now        time.Time
	ClockKnown bool
	ClockWhy   string

	Plays, Won, Today, ThisPowerOn int
	Favourites                     []string
	// Troubles are what cannot be saved or is set wrongly.
	Troubles []string
}

// screen is one of the staff's screens. It is a sheet, or else composes itself.
type screen struct {
	sheet   func() sheet
	compose func(*ui.Page)
	// These may be nil. handle is as for ui.Hands.Route.
	handle func(input.Event) bool
	update func()
	draw   func(*scene.Scene)
	leave  func()

	page  int
	focus ui.Focus
	// busy keeps it open: there is no going back, and no closing by itself.
	busy bool
	// forStick is for a screen that a stick brings up.
	forStick bool
}

// Staff is the staff's screens, and the ways in to them. It is for one goroutine.
type Staff struct {
	kiosk    Kiosk
	settings settings.Settings
	panel    ui.Panel

	clock  ui.Clock
	kit    ui.Kit
	layer  ui.Layer
	hands  ui.Hands
	views  ui.Views
	stale  bool
	title  string // of the screen last composed
	active time.Duration

	stack    []*screen
	door     door
	throttle secrets.Throttle
	signedIn bool
	report   Report
	sticks   []Stick
	// stopCopy ends a copy to or from a stick, if there is one.
	stopCopy func()
	trial    *input.Matrix // a calibration that has not been confirmed
	learning bool          // which pins the buttons are on
}

// New returns closed screens, which share the fonts and shapes of a kit.
func New(kiosk Kiosk, kit ui.Kit) *Staff {
	// The exhibit's colours are not used, so that a bad choice can always be undone.
	kit.Theme = ui.NewTheme(color.NRGBA{0x17, 0x1a, 0x20, 0xff}, color.NRGBA{0xf2, 0xb6, 0x4c, 0xff})
	kit.Language, kit.Mirrored = "en", false
	return &Staff{kiosk: kiosk, kit: kit, settings: kiosk.Settings.Current()}
}

// IsOpen reports whether the staff's screens have the panel.
func (s *Staff) IsOpen() bool { return len(s.stack) > 0 }

// Title names the screen that is showing, for the log. It is empty when they are closed.
func (s *Staff) Title() string { return s.title }

// Calibration returns the touch correction in force, which may be one on trial.
func (s *Staff) Calibration() input.Matrix {
	if s.trial != nil {
		return *s.trial
	}
	return s.settings.Calibration
}

// LearningPins reports whether presses are wanted from every free GPIO pin.
func (s *Staff) LearningPins() bool { return s.learning }

// Configure gives the settings, and the sources that have no select.
func (s *Staff) Configure(now settings.Settings, noSelect []input.Source) {
	s.settings, s.hands.NoSelect, s.stale = now, noSelect, true
}

// SetPanel gives the screen's size.
func (s *Staff) SetPanel(p ui.Panel) {
	if p != s.panel {
		s.panel, s.stale = p, true
		s.kit.Metrics = ui.NewMetrics(p.Size, p.Inches, 1, 1)
	}
}

// Refresh has the screen composed again, as when a font has arrived.
func (s *Staff) Refresh() { s.stale = true }

// Rendered takes a view that Update asked for.
func (s *Staff) Rendered(r exhibit.Rendering) { s.stale = s.views.Receive(r) || s.stale }

// Handle takes an event, and reports whether it is the staff's rather than the game's.
func (s *Staff) Handle(e input.Event) bool {
	s.clock.Now = e.Time
	if s.hands.Note(e); ui.Begins(e) {
		s.active = e.Time
	}
	if !e.Kind.IsKey() {
		s.door.down[e.Finger] = e.Kind == input.Down || e.Kind == input.Move
	}
	s.refresh()
	if !s.IsOpen() {
		return s.knock(e)
	}
	top := s.top()
	s.hands.Route(&s.layer, e, func(e input.Event) bool {
		if top.handle != nil && top.handle(e) {
			return true
		}
		back := ui.Pressed(e, input.KeyBack)
		if back && !top.busy {
			s.pop()
		}
		return back
	})
	s.refresh()
	return true
}

// Update moves time on, and returns the views to render if they have changed.
func (s *Staff) Update(now time.Duration) (views []exhibit.View, changed bool) {
	s.clock.Begin(now)
	if s.IsOpen() && s.top().update != nil {
		s.top().update()
	}
	if s.IsOpen() && !s.top().busy && s.clock.Reached(s.active+closeAfter) {
		s.close()
	}
	s.watchDoor()
	s.refresh()
	views, changed = s.views.Order()
	return views, changed && s.IsOpen()
}

// Next returns when Update is next needed.
func (s *Staff) Next() time.Duration { return s.clock.Next() }

// Draw replaces the game's scene when the screens are open, and otherwise adds the set-up control, if that is on offer.
func (s *Staff) Draw(into *scene.Scene) {
	if !s.IsOpen() {
		s.layer.Draw(into)
		return
	}
	into.Reset(s.kit.Ground)
	s.layer.Draw(into)
	s.hands.DrawFocus(&s.layer, into)
	if draw := s.top().draw; draw != nil {
		draw(into)
	}
}

func (s *Staff) refresh() {
	if !s.stale || s.panel.Size.X == 0 {
		return
	}
	s.stale, s.title = false, ""
	page := &s.layer.Page
	page.Reset(&s.kit)
	s.views.Begin()
	switch {
	case !s.IsOpen():
		s.composeDoor(page)
	case s.top().sheet != nil:
		s.composeSheet(page, s.top())
	default:
		s.top().compose(page)
	}
	s.views.End()
}

func (s *Staff) top() *screen { return s.stack[len(s.stack)-1] }

func (s *Staff) push(next *screen) {
	if s.IsOpen() {
		s.top().focus = s.layer.Focus
	}
	s.stack, s.active = append(s.stack, next), s.clock.Now
	s.changed()
}

func (s *Staff) pop() {
	s.drop()
	if s.changed(); s.IsOpen() {
		s.layer.Focus = s.top().focus
	} else {
		s.signedIn = false
	}
}

// swap replaces the top screen.
func (s *Staff) swap(next *screen) {
	s.drop()
	s.stack, s.active = append(s.stack, next), s.clock.Now
	s.changed()
}

func (s *Staff) drop() {
	top := s.top()
	if s.stack = s.stack[:len(s.stack)-1]; top.leave != nil {
		top.leave()
	}
}

func (s *Staff) changed() {
	s.stale = true
	s.layer.Release()
	s.hands.StopRepeats()
}

func (s *Staff) close() {
	for s.IsOpen() {
		s.pop()
	}
}

// later does slow work for the screen that is on top, and passes on the result if it still is.
func later[T any](s *Staff, work func(context.Context) T, then func(T)) {
	asker := s.top()
	s.kiosk.Go(func(ctx context.Context, post func(func())) {
		result := work(ctx)
		post(func() {
			if s.IsOpen() && s.top() == asker {
				s.stale = true
				then(result)
			}
		})
	})
}

// try does slow work that may fail, and shows why if it does.
func (s *Staff) try(work func(context.Context) error, then func()) {
	later(s, work, func(err error) {
		if err != nil {
			s.push(s.message("That did not work", sentence(err)))
		} else if then != nil {
			then()
		}
	})
}

// set saves settings, and shows them as soon as they are in force.
func (s *Staff) set(changes map[string]string, then func()) {
	s.try(func(context.Context) error { return s.kiosk.Settings.Set(changes) }, func() {
		if s.settings = s.kiosk.Settings.Current(); then != nil {
			then()
		}
	})
}
