package screens

import (
	"context"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
)

// pollEvery is how often a screen that shows the kiosk's state reads it again.
const pollEvery = 5 * time.Second

// fetch reads something for the screen that is on top, and passes it on if that screen still is.
func fetch[T any](s *Staff, read func(context.Context) T, then func(T)) {
	asker := s.top()
	s.options.Start(func(ctx context.Context, post func(func())) {
		result := read(ctx)
		post(func() {
			if s.isTop(asker) {
				s.host.Invalidate()
				then(result)
			}
		})
	})
}

func (s *Staff) isTop(sc *screen) bool { return s.IsOpen() && s.top() == sc }

// enqueue starts a task once all that were enqueued before it have finished.
func (s *Staff) enqueue(task Task) {
	s.queue = append(s.queue, task)
	if len(s.queue) == 1 {
		s.startFirst()
	}
}

func (s *Staff) startFirst() {
	task := s.queue[0]
	s.options.Start(func(ctx context.Context, post func(func())) {
		task(ctx, post)
		post(func() {
			s.queue = s.queue[1:]
			if len(s.queue) > 0 {
				s.startFirst()
			}
		})
	})
}

// change calls one of the service's verbs, in the order asked. If that fails it
// shows why. Otherwise it calls then, if that is not nil and the same screen is on top.
func (s *Staff) change(verb func(context.Context) error, then func()) {
	asker := s.top()
	s.enqueue(func(ctx context.Context, post func(func())) {
		err := verb(ctx)
		status := s.service.Status()
		post(func() {
			s.status = status
			s.host.Invalidate()
			switch {
			case err != nil && s.IsOpen() && !s.top().busy:
				s.push(message("That did not work", staff.Sentence(err)))
			case err == nil && then != nil && s.isTop(asker):
				then()
			}
		})
	})
}

// set saves settings.
func (s *Staff) set(changes map[string]string, then func()) {
	s.change(func(ctx context.Context) error { return s.service.SetSettings(ctx, changes) }, then)
}

// adjust saves a setting's next value. Quick taps add up, as each starts from the one before.
func (s *Staff) adjust(key string, next func(settings.Settings) string, then func()) {
	s.change(func(ctx context.Context) error { return s.service.UpdateSetting(ctx, key, next) }, then)
}

// liveForm returns a form that shows the kiosk's state, and keeps that up to date.
func (s *Staff) liveForm(content func() form) *screen {
	type state struct {
		plays  staff.Plays
		status staff.Status
	}
	read := func(ctx context.Context) state {
		plays, _ := s.service.Plays(ctx) // the status has the error
		return state{plays, s.service.Status()}
	}
	var due time.Duration
	sc := formScreen(content)
	sc.update = func() {
		if !s.clock.Reached(due) {
			return
		}
		due = s.clock.Now + pollEvery
		s.clock.WakeAt(due)
		fetch(s, read, func(now state) {
			s.plays = now.plays
			s.status = now.status
		})
	}
	return sc
}
