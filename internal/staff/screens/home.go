package screens

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (s *Staff) home() *screen {
	return s.playsForm(func() form {
		status := s.link("Status", art.Info, s.statusScreen)
		if len(s.status.Problems) > 0 {
			status.Icon, status.Word = art.Warning, "Status: look"
		}
		leave := button("Close", art.Cross, s.close)
		return form{title: "Staff", back: &leave, tiles: []ui.Control{
			s.link("Pictures", art.Gallery, s.pictureList), s.link("USB stick", art.Stick, s.stickScreen),
			s.link("Phone", art.Phone, s.phone), s.link("Plays", art.Chart, s.playsScreen),
			s.link("Games", art.SlideGame, s.games), s.link("Languages", art.Globe, s.languages),
			s.link("Hours", art.Clock, s.week), s.link("Sound and light", art.Sun, s.soundAndLight),
			s.link("Set-up", art.Sliders, s.setUpMenu), s.link("Clock", art.Clock, s.clockScreen),
			status, s.link("Power", art.Power, s.power),
		}}
	})
}

func (s *Staff) statusScreen() *screen {
	return s.playsForm(func() form {
		m := s.status.Machine
		f := form{title: "Status", rows: s.problemRows("Needs a look", s.status.Problems)}
		f.rows = append(f.rows, s.problemRows("Warning", s.status.Warnings)...)
		for _, note := range s.status.Notes {
			f.rows = append(f.rows, row{label: "Note", value: note.String()})
		}
		address := "not on a network"
		if len(m.Addresses) > 0 {
			var all []string
			for _, a := range m.Addresses {
				all = append(all, a.String())
			}
			address = strings.Join(all, ", ")
		}
		temperature := "not known"
		if m.Celsius != 0 {
			temperature = fmt.Sprintf("%.0f °C", m.Celsius)
		}
		voltage := "not reported"
		if m.UnderVoltage {
			voltage = "too weak"
		} else if m.KnowsVoltage {
			voltage = "good"
		}
		f.rows = append(f.rows,
			row{label: "Address", value: address}, row{label: "Version", value: s.status.Version},
			row{label: "Temperature", value: temperature}, row{label: "Power supply", value: voltage},
			row{label: "Free space", value: amount(m.Free)}, row{label: "Time", value: describeClock(s.status.Clock)})
		return f
	})
}

// problemRows lists only the first few, as a folder of the wrong files has thousands.
func (s *Staff) problemRows(label string, problems []staff.Problem) (rows []row) {
	const most = 20
	for _, p := range problems[:min(most, len(problems))] {
		rows = append(rows, row{label: label, value: s.language.Sentence(p)})
	}
	if len(problems) > most {
		rows = append(rows, row{value: fmt.Sprintf("And %d more.", len(problems)-most)})
	}
	return rows
}

func describeClock(c staff.Clock) string {
	when := c.Now.Format("Monday 2 January 2006, 15:04 MST")
	if !c.Known {
		return when + ". " + c.Why.String()
	}
	return when
}

func amount[N int64 | uint64](bytes N) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%d MB", (bytes+999_999)/1e6)
}

func (s *Staff) playsScreen() *screen {
	const mostFavourites = 5
	return s.playsForm(func() form {
		plays := s.plays
		f := form{title: "Plays"}
		if s.status.Clock.Known {
			f.rows = []row{{label: "Today", value: strconv.Itoa(plays.Today)}}
		} else {
			f.text = "Plays are counted for each time the kiosk is switched on. " + s.status.Clock.Why.String()
		}
		f.rows = append(f.rows,
			row{label: "Since switching on", value: strconv.Itoa(plays.ThisPowerOn)},
			row{label: "In all", value: fmt.Sprintf("%d, of which %d were finished", plays.Total, plays.Won)})
		var favourites []string
		for _, picture := range plays.Favourites[:min(mostFavourites, len(plays.Favourites))] {
			favourites = append(favourites, fmt.Sprintf("%s (%d)", picture.Name, picture.Plays))
		}
		if len(favourites) > 0 {
			f.rows = append(f.rows, row{label: "Favourites", value: strings.Join(favourites, "\n")})
		}
		return f
	})
}

func (s *Staff) power() *screen {
	ask := func(word string, icon art.Icon, words string, do verb) ui.Control {
		return s.link(word, icon, func() *screen {
			return confirmation(word+"?", words, word, icon, func() {
				s.submit(settings.Machine, do, func() { s.replace(message("One moment…", words)) })
			})
		})
	}
	return formScreen(func() form {
		return form{title: "Power", tiles: []ui.Control{
			ask("Restart", art.Again, "The puzzle comes back by itself.", s.service.Restart),
			ask("Shut down", art.Power, "To start again, switch the power off and on.", s.service.PowerOff),
		}}
	})
}
