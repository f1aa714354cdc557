package screens

import (
	"context"
	"errors"
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// stickCopy is a copy to or from a stick.
type stickCopy struct {
	stick    staff.Stick
	title    phrase.Phrase
	ifFailed phrase.Phrase
	// run returns what to say when it has succeeded.
	run func(context.Context, exhibit.Progress) (phrase.Phrase, error)
	// next, if set, is the way on once it has succeeded.
	next func()
	// instead, if set, is the screen that follows its success.
	instead func() *screen
}

// importing copies from a stick, and goes on to the review.
func (s *Staff) importing(from stickState, mode exhibit.ImportMode) *screen {
	var id staff.OfferID
	return s.copying(stickCopy{
		stick: from.stick, title: phrase.New("Copying from the stick"), ifFailed: phrase.New("The exhibit is just as it was."),
		run: func(ctx context.Context, progress exhibit.Progress) (_ phrase.Phrase, err error) {
			id, err = s.service.Exhibit.OfferStick(ctx, from.stick, staff.ImportRequest{Mode: mode, Folder: from.chosen.Folder, Progress: progress})
			return phrase.Phrase{}, err
		},
		instead: func() *screen { return s.review(id) },
	})
}

func (s *Staff) saving(stick staff.Stick, run func(context.Context, exhibit.Progress) (phrase.Phrase, error)) *screen {
	return s.copying(stickCopy{stick: stick, title: phrase.New("Saving to the stick"), ifFailed: phrase.New("What is on the stick is not a whole copy."), run: run})
}

func (s *Staff) saveKiosk(stick staff.Stick) *screen {
	return s.saving(stick, func(ctx context.Context, progress exhibit.Progress) (phrase.Phrase, error) {
		saved, err := s.service.Exhibits.SaveToStick(ctx, stick, progress)
		return paragraphs(phrase.New("The whole kiosk, without its PIN, is saved in the folder %s.", saved.Folder), saved.LeftOut), err
	})
}

// copying shows the progress of a copy, and then how it went.
func (s *Staff) copying(c stickCopy) *screen {
	percent := 0
	stopped, stop := context.WithCancel(context.Background())
	s.stopCopy = stop
	s.enqueue(settings.Exhibit, func(ctx context.Context, post func(func())) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(stopped, cancel)()
		outcome, err := c.run(ctx, inPercent(func(now int) {
			post(func() {
				percent = now
				s.host.Invalidate()
			})
		}))
		post(func() {
			s.stopCopy = nil
			s.replace(s.copied(c, outcome, err))
		})
	})
	sc := formScreen(func() form {
		return form{
			title: c.title, text: s.tr("Leave the stick in. %d%% is done.", percent), back: new(s.button(phrase.New("Stop"), art.Cross, stop)),
			figure: func(page *ui.Page, r image.Rectangle) { addProgressBar(page, r, percent) },
		}
	})
	sc.busy = true
	return sc
}

// inPercent returns a Progress that calls report whenever the whole percentage changes.
func inPercent(report func(percent int)) exhibit.Progress {
	last := 0
	return func(done, total int64) {
		if percent := int(100 * done / max(total, 1)); percent != last {
			last = percent
			report(percent)
		}
	}
}

func addProgressBar(page *ui.Page, r image.Rectangle, percent int) {
	bar := ui.Centred(r, image.Pt(r.Dx(), page.Em))
	page.Panel(bar, page.Em/2, page.Well)
	page.Panel(ui.CutLeft(&bar, max(page.Em, bar.Dx()*percent/100), 0), page.Em/2, page.Accent)
}

func (s *Staff) copied(c stickCopy, outcome phrase.Phrase, err error) *screen {
	if c.instead != nil && err == nil {
		return c.instead()
	}
	return formScreen(func() form {
		f := form{next: s.primary(phrase.New("Close"), art.Check, s.close)}
		if c.next != nil && err == nil {
			f.next = s.primary(phrase.New("Continue"), art.Check, c.next)
		}
		switch {
		case err == nil:
			f.title, f.text = phrase.New("Done"), s.language.Text(paragraphs(outcome, safeToRemove))
		case !slices.Contains(s.sticks, c.stick):
			f.title, f.text = phrase.New("The stick was pulled out"), s.language.Text(c.ifFailed)
		case errors.Is(err, context.Canceled):
			f.title, f.text = phrase.New("Stopped"), s.language.Text(paragraphs(c.ifFailed, safeToRemove))
		default:
			f.title, f.text = phrase.New("That did not work"), s.language.Sentence(err)+"\n"+s.language.Text(c.ifFailed)
		}
		return f
	})
}
