package screens

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// stickCopy is a copy to or from a stick.
type stickCopy struct {
	stick    staff.Stick
	title    string
	ifFailed string
	// run returns what to say when it has succeeded.
	run func(context.Context, exhibit.Progress) (string, error)
}

func (s *Staff) importing(stick staff.Stick, mode exhibit.ImportMode) *screen {
	return s.copying(stickCopy{
		stick: stick, title: "Copying from the stick", ifFailed: "The exhibit is just as it was.",
		run: func(ctx context.Context, progress exhibit.Progress) (string, error) {
			c, err := s.service.ImportStick(ctx, stick, mode, progress)
			return count(c.Pictures, "picture") + " came from the stick. Each appears as soon as it has been prepared.", err
		},
	})
}

func (s *Staff) saving(stick staff.Stick) *screen {
	return s.copying(stickCopy{
		stick: stick, title: "Saving to the stick", ifFailed: "What is on the stick is not a whole copy.",
		run: func(ctx context.Context, progress exhibit.Progress) (string, error) {
			folder, err := s.service.SaveToStick(ctx, stick, progress)
			return "The exhibit and its statistics are in the folder " + folder + ".", err
		},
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
			title: c.title, text: fmt.Sprintf("Leave the stick in. %d%%", percent), back: new(button("Stop", art.Cross, stop)),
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

func (s *Staff) copied(c stickCopy, outcome string, err error) *screen {
	return formScreen(func() form {
		f := form{next: primary("Close", art.Check, s.close)}
		switch {
		case err == nil:
			f.title, f.text = "Done", outcome+"\n"+safeToRemove
		case !slices.Contains(s.sticks, c.stick):
			f.title, f.text = "The stick was pulled out", c.ifFailed
		case errors.Is(err, context.Canceled):
			f.title, f.text = "Stopped", c.ifFailed+"\n"+safeToRemove
		default:
			f.title, f.text = "That did not work", s.language.Sentence(err)+"\n"+c.ifFailed
		}
		return f
	})
}
