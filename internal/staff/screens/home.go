package screens

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

func (s *Staff) home() *screen {
	return s.playsForm(func() form {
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
			s.link(phrase.New("Plays"), art.Chart, s.playsScreen),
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

func (s *Staff) playsScreen() *screen {
	const mostFavourites = 5
	return s.playsForm(func() form {
		plays := s.plays
		f := form{title: phrase.New("Plays")}
		if s.status.Clock.Known {
			f.rows = []row{{label: s.tr("Today"), value: strconv.Itoa(plays.Today)}}
		} else {
			f.text = s.language.Text(paragraphs(phrase.New("Plays are counted for each time the kiosk is switched on."), s.status.Clock.Why))
		}
		f.rows = append(f.rows,
			row{label: s.tr("Since switching on"), value: strconv.Itoa(plays.ThisPowerOn)},
			row{label: s.tr("In all"), value: strconv.Itoa(plays.Total)},
			row{label: s.tr("Played to the end"), value: strconv.Itoa(plays.Won)})
		if plays.Raced > 0 {
			f.rows = append(f.rows, row{label: s.tr("Played in races"), value: strconv.Itoa(plays.Raced)})
		}
		var favourites []string
		for _, picture := range plays.Favourites[:min(mostFavourites, len(plays.Favourites))] {
			favourites = append(favourites, fmt.Sprintf("%s (%d)", picture.Name, picture.Plays))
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
