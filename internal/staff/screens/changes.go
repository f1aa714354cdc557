package screens

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// A verb is a call that changes something through the service.
type verb = func(context.Context) error

// queue holds the changes of one scope that have not finished. The first is running.
type queue struct {
	tasks []Task
	// asked has the value that each control last asked for, until all have finished.
	asked map[string]any
}

// enqueue starts a task once all of its scope that were enqueued before it have finished.
func (s *Staff) enqueue(scope settings.Scope, task Task) {
	q := &s.queues[scope]
	q.tasks = append(q.tasks, task)
	if len(q.tasks) == 1 {
		q.asked = map[string]any{}
		s.startFirst(q)
	}
}

func (s *Staff) startFirst(q *queue) {
	task := q.tasks[0]
	s.options.Start(func(ctx context.Context, post func(func())) {
		task(ctx, post)
		post(func() {
			q.tasks = q.tasks[1:]
			if len(q.tasks) > 0 {
				s.startFirst(q)
			} else {
				q.asked = nil
				s.host.Invalidate()
			}
		})
	})
}

// change calls a verb in its turn, and shows why if it fails. done may be nil.
func (s *Staff) change(scope settings.Scope, do verb, done func(ok bool)) {
	s.enqueue(scope, func(ctx context.Context, post func(func())) {
		err := do(ctx)
		s.readStatus(ctx, post)
		post(func() {
			if err != nil && s.IsOpen() && !s.top().busy {
				s.push(s.failure(err))
			}
			if done != nil {
				done(err == nil)
			}
		})
	})
}

// submit makes a change that ends the top screen, and calls next if it works. A second tap meanwhile does nothing.
func (s *Staff) submit(scope settings.Scope, do verb, next func()) {
	asker := s.top()
	if asker.submitting {
		return
	}
	asker.submitting = true
	s.change(scope, do, func(ok bool) {
		asker.submitting = false
		if ok {
			s.whenTop(asker, next)
		}
	})
}

// submitSettings is submit for settings.
func (s *Staff) submitSettings(changes map[string]string, next func()) {
	scope := settings.ScopeOf(slices.Collect(maps.Keys(changes))...)
	s.submit(scope, func(ctx context.Context) error { return s.service.SetSettings(ctx, changes) }, next)
}

// adjust saves a setting's next value. Quick taps add up, as each starts from the one before. done may be nil.
func (s *Staff) adjust(key string, next func(settings.Settings) string, done func(ok bool)) {
	s.change(settings.ScopeOf(key), func(ctx context.Context) error { return s.service.UpdateSetting(ctx, key, next) }, done)
}

// choice is a value that a control shows and changes. While a change to it waits
// its turn the control shows the value asked for, so the next tap goes on from there.
type choice[T any] struct {
	scope  settings.Scope
	id     string
	stored T
	save   func(context.Context, T) error
}

func (c choice[T]) shown(s *Staff) T {
	if asked, ok := s.queues[c.scope].asked[c.id]; ok {
		return asked.(T)
	}
	return c.stored
}

func (c choice[T]) set(s *Staff, value T) {
	s.change(c.scope, func(ctx context.Context) error { return c.save(ctx, value) }, nil)
	s.queues[c.scope].asked[c.id] = value
	s.host.Invalidate()
}

// switchSetting returns the choice for a setting that is on or off.
func (s *Staff) switchSetting(key string, stored bool) choice[bool] {
	return choice[bool]{scope: settings.ScopeOf(key), id: key, stored: stored, save: func(ctx context.Context, on bool) error {
		return s.service.SetSettings(ctx, map[string]string{key: fmt.Sprint(on)})
	}}
}

// tick returns the control for a choice of yes or no.
func (s *Staff) tick(word phrase.Phrase, icon art.Icon, c choice[bool]) ui.Control {
	return s.option(word, icon, c.shown(s), func() { c.set(s, !c.shown(s)) })
}
