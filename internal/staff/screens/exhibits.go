package screens

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// mostNames is how many pictures a question names before it counts the rest.
const mostNames = 4

func (s *Staff) readExhibits(context.Context) ([]staff.ExhibitSummary, error) {
	return s.service.Exhibits.Summaries(), nil
}

func (s *Staff) exhibits() *screen {
	title := phrase.New("Exhibits")
	return readingForm(s, title, s.readExhibits, func(all []staff.ExhibitSummary) form {
		f := form{title: title, list: list{len(all), func(i int) row { return s.exhibitRow(all[i]) }}}
		if all[0].Pictures > 0 {
			f.next = new(s.link(phrase.New("Start fresh"), art.Plus, s.startFresh))
		}
		return f
	})
}

func (s *Staff) exhibitRow(e staff.ExhibitSummary) row {
	more := s.link(phrase.New("Menu"), art.More, func() *screen { return s.exhibit(e.ID, e.Name) })
	more.ID = e.Name
	if e.OnShow {
		return row{label: s.tr("On show") + " · " + s.language.Text(e.About()), value: e.Name, controls: []ui.Control{more}}
	}
	show := s.showButton(e.ID, s.push)
	show.ID += " " + e.Name
	about := []string{s.language.Text(countPictures(e.Pictures)), string(e.Saved), s.language.Text(phrase.Bytes(e.Bytes))}
	return row{label: strings.Join(slices.DeleteFunc(about, func(part string) bool { return part == "" }), " · "), value: e.Name, controls: []ui.Control{show, more}}
}

// showButton asks no question, as nothing is lost. next is given the screen that says how it went.
func (s *Staff) showButton(id staff.ExhibitID, next func(*screen)) ui.Control {
	return s.button(phrase.New("Put on show"), art.Play, func() {
		var answer []phrase.Phrase
		show := func(ctx context.Context) (err error) {
			answer, err = s.service.Exhibits.Show(ctx, id)
			return err
		}
		s.submit(settings.Exhibit, show, func() { next(s.done(paragraphs(answer...))) })
	})
}

// done says how a change went, and offers to let visitors see it.
func (s *Staff) done(words phrase.Phrase) *screen {
	return formScreen(func() form {
		return form{title: phrase.New("Done"), text: s.language.Text(words), next: s.primary(phrase.New("Close"), art.Check, s.close)}
	})
}

// exhibitForm is a form about one exhibit, as it is each time that the form is uncovered.
func (s *Staff) exhibitForm(id staff.ExhibitID, title phrase.Phrase, content func(staff.ExhibitSummary) form) *screen {
	read := func(context.Context) (staff.ExhibitSummary, error) { return s.service.Exhibits.Summary(id) }
	return readingForm(s, title, read, content)
}

func (s *Staff) exhibit(id staff.ExhibitID, name string) *screen {
	return s.exhibitForm(id, verbatim(name), func(e staff.ExhibitSummary) form {
		f := form{title: verbatim(e.Name), text: s.language.Text(paragraphs(e.About(), e.Schedule(), e.Warning()))}
		link := func(word phrase.Phrase, icon art.Icon, to func() *screen) {
			f.tiles = append(f.tiles, s.link(word, icon, to))
		}
		if !e.OnShow {
			f.tiles = append(f.tiles, s.showButton(id, s.replace))
		}
		link(phrase.New("Dates"), art.Clock, func() *screen { return s.dates(id) })
		link(phrase.New("Rename"), art.Lines, func() *screen { return s.rename(e) })
		link(phrase.New("Copy"), art.Exhibits, func() *screen { return s.copyExhibit(id) })
		link(phrase.New("Save to stick"), art.Stick, func() *screen { return s.saveExhibit(id) })
		if !e.OnShow {
			link(phrase.New("Delete"), art.Erase, func() *screen { return s.deleteExhibit(e) })
		}
		return f
	})
}

func (s *Staff) rename(e staff.ExhibitSummary) *screen {
	return s.keyboard(e.Name, phrase.New("Rename"), func(name string) {
		s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.Exhibits.Rename(ctx, e.ID, name) }, s.pop)
	})
}

// copyExhibit leads back to the list, where the copy is.
func (s *Staff) copyExhibit(id staff.ExhibitID) *screen {
	return s.keyboard("", phrase.New("Copy"), func(name string) {
		s.submit(settings.Exhibit, func(ctx context.Context) error {
			_, err := s.service.Exhibits.Copy(ctx, id, name)
			return err
		}, s.popTwice)
	})
}

func (s *Staff) popTwice() {
	s.pop()
	s.pop()
}

func (s *Staff) saveExhibit(id staff.ExhibitID) *screen {
	stick, present := s.stick()
	if !present {
		return s.message(phrase.New("Save to stick"), phrase.New("First plug in a USB stick, to save the exhibit to."))
	}
	return s.saving(stick, func(ctx context.Context, progress exhibit.Progress) (phrase.Phrase, error) {
		in, ctx, leave, err := s.service.Exhibits.Enter(ctx, id)
		if err != nil {
			return phrase.Phrase{}, err
		}
		defer leave()
		saved, err := in.Exhibit.SaveToStick(ctx, stick, progress)
		return paragraphs(phrase.New("The exhibit and its statistics are in the folder %s.", saved.Folder), saved.LeftOut), err
	})
}

func (s *Staff) deleteExhibit(e staff.ExhibitSummary) *screen {
	title := phrase.New("Delete “%s”?", e.Name)
	read := func(ctx context.Context) (staff.Unique, error) { return s.service.Exhibits.OnlyIn(ctx, e.ID) }
	return readingForm(s, title, read, func(lost staff.Unique) form {
		words := append(lost.Sentences(mostNames), phrase.New("This frees %v, and cannot be undone.", phrase.Bytes(e.Bytes)))
		remove := func(ctx context.Context) error { return s.service.Exhibits.Delete(ctx, e.ID, lost.Digest()) }
		yes := s.primary(phrase.New("Delete for good"), art.Erase, func() { s.submit(settings.Exhibit, remove, s.popTwice) })
		return form{title: title, text: s.language.Text(paragraphs(words...)), next: yes, cautious: true}
	})
}

func (s *Staff) dates(id staff.ExhibitID) *screen {
	title := phrase.New("Dates")
	return s.exhibitForm(id, title, func(e staff.ExhibitSummary) form {
		dateRow := func(label phrase.Phrase, of func(*staff.Dates) *settings.Date) row {
			save := func(date settings.Date) {
				dates := e.Dates
				*of(&dates) = date
				s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.Exhibits.SetDates(ctx, id, dates) }, s.pop)
			}
			date := *of(&e.Dates)
			change := s.link(phrase.New("Change"), art.Clock, func() *screen { return s.pickDate(cmp.Or(date, e.Dates.From), date != "", save) })
			change.ID = label.String()
			r := row{label: s.language.Text(label), value: s.tr("None"), controls: []ui.Control{change}}
			if date != "" {
				r.value = s.language.Text(date)
			}
			return r
		}
		words := phrase.New("It comes on show on its first day. After its last, the one before comes back.")
		if !s.status.Clock.Known {
			words = phrase.New("These dates are ignored until the time is set, under Clock.")
		}
		return form{title: title, text: s.language.Text(words), rows: []row{
			dateRow(phrase.New("First day"), func(d *staff.Dates) *settings.Date { return &d.From }),
			dateRow(phrase.New("Last day"), func(d *staff.Dates) *settings.Date { return &d.Until }),
		}}
	})
}

func (s *Staff) startFresh() *screen {
	words := phrase.New("This exhibit is saved under Exhibits. The next starts with the same settings, and no pictures or title.")
	return s.confirmation(phrase.New("Start fresh?"), words, phrase.New("Start fresh"), art.Plus, func() {
		s.submit(settings.Exhibit, s.service.Exhibits.StartFresh, func() {
			s.replace(s.done(phrase.New("The kiosk is showing the pictures that it came with. Add your own from a USB stick or a phone.")))
		})
	})
}

// undo takes the name of the exhibit that it goes back to.
func (s *Staff) undo(before string) *screen {
	words := phrase.New("This goes back to “%s”. What you have now is saved under Exhibits.", before)
	return s.confirmation(phrase.New("Undo the last import?"), words, phrase.New("Undo"), art.Undo, func() {
		s.submit(settings.Exhibit, s.service.Exhibit.Undo, func() {
			s.replace(s.done(paragraphs(phrase.New("The earlier exhibit is back."), s.service.Exhibit.StillHidden())))
		})
	})
}
