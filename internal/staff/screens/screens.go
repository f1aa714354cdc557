// Package screens is the staff's screens, behind the PIN. They are driven by events
// and the time, and call staff.Service only from other goroutines, as it may be slow.
package screens

import (
	"context"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/phrase"
)

// closeAfter is how long the screens stay open with nobody at them.
const closeAfter = 2 * time.Minute

// Options is what the screens act on.
type Options struct {
	Service *staff.Service
	// Start runs a task on another goroutine.
	Start func(Task)
	Chime func()
	// Invite opens the staff page, and returns the address that signs a phone in. EndInvitation shuts it.
	Invite        func(host string) (string, error)
	EndInvitation func()
}

// Task is slow work. post runs a function back on the Host's goroutine.
type Task func(ctx context.Context, post func(func()))

// Staff is the staff's screens, and the ways in to them. It is for its Host's goroutine.
type Staff struct {
	options Options
	service *staff.Service
	host    *ui.Host
	stack   *ui.Stack
	kit     *ui.Kit
	clock   *ui.Clock

	language    phrase.Language
	rightToLeft bool

	entry       entry
	title       phrase.Phrase // of the screen last composed
	active      time.Duration // when someone last touched or pressed anything
	throttle    staff.Throttle
	signedIn    bool
	awaitingPIN bool // the pad for it is open, perhaps under a calibration

	status     report
	statusRead bool
	queues     [2]queue // by settings.Scope, as in the service

	sticks   []staff.Stick
	stopCopy func()        // ends a copy to or from a stick, if there is one
	trial    *input.Matrix // a calibration that has not been confirmed
	learning bool          // which pins the buttons are on
}

// New adds the staff's screens to a Host, closed, and in front of any that it has.
func New(host *ui.Host, o Options) *Staff {
	s := &Staff{options: o, service: o.Service, host: host, clock: &host.Clock}
	s.entry.staff = s
	s.stack = host.AddStack(&s.entry, s.style)
	s.kit = &s.stack.Kit
	// The exhibit's colours are not used, so that a bad choice can always be undone.
	look := settings.Defaults().Look
	s.kit.Theme = ui.NewTheme(look.Ground, look.Accent)
	return s
}

func (s *Staff) style(k *ui.Kit) {
	panel := s.host.Panel()
	k.Metrics = ui.NewMetrics(panel.Size, panel.Inches, 1, 1)
	s.followLanguage(k)
}

// IsOpen reports whether the staff's screens have the panel.
func (s *Staff) IsOpen() bool { return s.stack.Len() > 0 }

// Title names the screen that is showing, in English, for the log. It is empty when they are closed.
func (s *Staff) Title() string {
	if !s.IsOpen() {
		return ""
	}
	return s.title.String()
}

// Calibration returns the touch correction in force, which may be one on trial.
func (s *Staff) Calibration() input.Matrix {
	if s.trial != nil {
		return *s.trial
	}
	return s.service.Settings().Calibration
}

// LearningPins reports whether presses are wanted from every free GPIO pin.
func (s *Staff) LearningPins() bool { return s.learning }

func (s *Staff) top() *screen { return s.stack.Top().Screen.(*screen) }

func (s *Staff) isTop(sc *screen) bool { return s.IsOpen() && s.top() == sc }

func (s *Staff) push(next *screen) {
	if s.IsOpen() {
		s.top().current = false
	}
	next.staff = s
	s.active = s.clock.Now
	s.stack.Push(next)
}

func (s *Staff) pop() {
	s.removeTop()
	if !s.IsOpen() {
		s.signedIn = false
	}
}

// replace puts a screen in the place of the top one.
func (s *Staff) replace(next *screen) {
	s.removeTop()
	s.push(next)
}

func (s *Staff) removeTop() {
	top := s.top()
	s.stack.Pop()
	if top.leave != nil {
		top.leave()
	}
}

func (s *Staff) close() {
	for s.IsOpen() {
		s.pop()
	}
}
