package screens

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

func (s *Staff) home() *screen {
	return s.checkingForm(func() form {
		status := s.link(phrase.New("Status"), art.Info, s.statusScreen)
		if len(s.status.Problems) > 0 {
			status.Icon, status.Word = art.Warning, s.tr("Status: needs a look")
		}
		power := s.link(phrase.New("Power"), art.Power, s.power)
		return form{title: phrase.New("Staff"), back: s.closeButton(), tools: []ui.Control{power}, next: new(s.languageLink()), tiles: []ui.Control{
			s.link(phrase.New("Pictures"), art.Gallery, s.pictureList),
			s.link(phrase.New("Exhibits"), art.Exhibits, s.exhibits),
			s.link(phrase.New("USB stick"), art.Stick, s.stickScreen),
			s.link(phrase.New("Phone"), art.Phone, s.phone),
			s.link(phrase.New("Visits"), art.Chart, s.visits),
			s.link(phrase.New("Games"), art.SlideGame, s.games),
			s.link(phrase.New("Visitors’ languages"), art.People, s.languages),
			s.link(phrase.New("Opening hours"), art.Clock, s.openingHours),
			s.link(phrase.New("Sound and light"), art.Sun, s.soundAndLight),
			s.link(phrase.New("Set-up"), art.Sliders, s.setUpMenu),
			s.link(phrase.New("Clock"), art.Clock, s.clockScreen),
			status,
		}}
	})
}

// visits has the report's first figures.
func (s *Staff) visits() *screen {
	count := func(ctx context.Context) (staff.Report, error) {
		return s.service.Plays.Count(ctx, staff.ReportScope{}), nil
	}
	return readingForm(s, phrase.New("Visits"), count, func(r staff.Report) form {
		f := form{title: phrase.New("Visits"), text: s.tr("The staff page has a report to print, and Save to stick writes it too.")}
		for _, problem := range r.Problems {
			f.text = s.language.Sentence(problem)
		}
		if today := s.service.Machine.Today(); today != "" {
			f.rows = []row{{label: s.tr("Today"), value: strconv.Itoa(r.Days[string(today)])}}
		}
		f.rows = append(f.rows,
			row{label: s.tr("In all"), value: strconv.Itoa(r.Visits)},
			row{label: s.tr("Typical length, in minutes"), value: r.Length()},
			row{label: s.tr("Games finished"), value: fmt.Sprintf("%d / %d", r.Finished, r.Attempts)})
		var favourites []string
		for _, picture := range r.Pictures {
			favourites = append(favourites, fmt.Sprintf("%s (%d)", cmp.Or(picture.Title, picture.Picture), picture.Attempts))
		}
		if len(favourites) > 0 {
			f.rows = append(f.rows, row{label: s.tr("Favourites"), value: strings.Join(favourites, "\n")})
		}
		return f
	})
}

func (s *Staff) power() *screen {
	ask := func(word, question, words phrase.Phrase, icon art.Icon, do verb) ui.Control {
		return s.link(word, icon, func() *screen {
			return s.confirmation(question, words, word, icon, func() {
				s.submit(settings.Machine, do, func() { s.replace(s.message(phrase.New("One moment…"), words)) })
			})
		})
	}
	return formScreen(func() form {
		return form{title: phrase.New("Power"), tiles: []ui.Control{
			ask(phrase.New("Restart"), phrase.New("Restart?"), phrase.New("The puzzle comes back by itself."), art.Again, s.service.Machine.Restart),
			ask(phrase.New("Shut down"), phrase.New("Shut down?"), phrase.New("To start again, switch the power off and on."), art.Power, s.service.Machine.PowerOff),
		}}
	})
}
