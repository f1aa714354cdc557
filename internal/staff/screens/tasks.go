package screens

import (
	"context"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// pollEvery is how often a screen that shows the kiosk's state reads it again.
const pollEvery = 5 * time.Second

// fetch reads something for the screen that is on top, and passes it on when that screen is next on top.
func fetch[T any](s *Staff, read func(context.Context) T, then func(T)) {
	asker := s.top()
	s.options.Start(func(ctx context.Context, post func(func())) {
		result := read(ctx)
		post(func() { s.whenTop(asker, func() { then(result) }) })
	})
}

// whenTop calls do now if a screen is on top, or else once those that cover it have gone.
func (s *Staff) whenTop(sc *screen, do func()) {
	if s.isTop(sc) {
		s.host.Invalidate()
		do()
	} else {
		sc.waiting = append(sc.waiting, do)
	}
}

// readingForm returns a form of something that is slow to read. It is read again after the screen has been covered.
func readingForm[T any](s *Staff, title phrase.Phrase, read func(context.Context) (T, error), content func(T) form) *screen {
	type result struct {
		value T
		err   error
	}
	var last *result
	sc := formScreen(func() form {
		switch {
		case last == nil:
			return form{title: title, text: s.tr("Looking…")}
		case last.err != nil:
			return form{title: title, text: s.language.Sentence(last.err)}
		}
		return content(last.value)
	})
	sc.update = func() {
		if sc.current {
			return
		}
		sc.current = true
		last = nil
		s.host.Invalidate()
		fetch(s, func(ctx context.Context) *result {
			value, err := read(ctx)
			return &result{value, err}
		}, func(r *result) { last = r })
	}
	return sc
}

// liveForm returns a form that shows the kiosk's status, and keeps that up to date.
func (s *Staff) liveForm(content func() form) *screen { return s.polling(content, s.readStatus) }

// checkingForm is a liveForm whose status also has any damage to the record of visits.
func (s *Staff) checkingForm(content func() form) *screen {
	return s.polling(content, func(ctx context.Context, post func(func())) {
		s.service.Plays.Check(ctx)
		s.readStatus(ctx, post)
	})
}

func (s *Staff) readStatus(_ context.Context, post func(func())) {
	status := newReport(s.service.Status())
	post(func() {
		s.status = status
		s.statusRead = true
		s.host.Invalidate()
	})
}

func (s *Staff) polling(content func() form, read Task) *screen {
	var due time.Duration
	sc := formScreen(content)
	sc.update = func() {
		if s.clock.Reached(due) {
			due = s.clock.Now + pollEvery
			s.clock.WakeAt(due)
			s.options.Start(read)
		}
	}
	return sc
}
