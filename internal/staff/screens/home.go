package screens

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// reporting returns a sheet that shows the machine's state, and keeps that up to date.
func (s *Staff) reporting(content func() sheet) *screen {
	var due time.Duration
	sc := showing(content)
	sc.update = func() {
		if s.clock.Reached(due) {
			due = s.clock.Now + 5*time.Second
			s.clock.Reached(due)
			later(s, s.kiosk.Report, func(r Report) { s.report = r })
		}
	}
	return sc
}

func (s *Staff) home() *screen {
	return s.reporting(func() sheet {
		status := s.link("Status", art.Info, s.status)
		if len(s.report.Troubles) > 0 {
			status.Icon, status.Word = art.Warning, "Status: look"
		}
		leave := button("Close", art.Cross, s.close)
		return sheet{title: "Staff", back: &leave, tiles: []ui.Control{
			s.link("Pictures", art.Gallery, s.pictureList), s.link("USB stick", art.Stick, s.stickScreen),
			s.link("Phone", art.Phone, s.phone), s.link("Plays", art.Chart, s.plays),
			s.link("Games", art.SlideGame, s.games), s.link("Languages", art.Globe, s.languages),
			s.link("Hours", art.Clock, s.week), s.link("Sound and light", art.Sun, s.soundAndLight),
			s.link("Set-up", art.Sliders, s.setUpMenu), s.link("Clock", art.Clock, s.clockScreen),
			status, s.link("Power", art.Power, s.power),
		}}
	})
}

func (s *Staff) status() *screen {
	return s.reporting(func() sheet {
		r, temperature, address := s.report, "not known", "not on a network"
		if r.Celsius != 0 {
			temperature = fmt.Sprintf("%.0f °C", r.Celsius)
		}
		if len(r.Addresses) > 0 {
			address = strings.Join(r.Addresses, ", ")
		}
		sh := sheet{title: "Status"}
		for _, trouble := range r.Troubles {
			sh.rows = append(sh.rows, row{label: "Needs a look", value: trouble})
		}
		sh.rows = append(sh.rows, []row{
			{label: "Address", value: address}, {label: "Version", value: r.Version}, {label: "Temperature", value: temperature},
			{label: "Power supply", value: r.Voltage}, {label: "Free space", value: amount(r.Free)}, {label: "Time", value: r.time()},
		}...)
		return sh
	})
}

func (r Report) time() string {
	when := r.Now.Format("Monday 2 January 2006, 15:04 MST")
	if !r.ClockKnown {
		return when + ". " + r.ClockWhy
	}
	return when
}

func amount[N int64 | uint64](bytes N) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%d MB", (bytes+999_999)/1e6)
}

func (s *Staff) plays() *screen {
	return s.reporting(func() sheet {
		r := s.report
		sh := sheet{title: "Plays"}
		if r.ClockKnown {
			sh.rows = []row{{label: "Today", value: strconv.Itoa(r.Today)}}
		} else {
			sh.text = "Plays are counted for each time the kiosk is switched on. " + r.ClockWhy
		}
		sh.rows = append(sh.rows,
			row{label: "Since switching on", value: strconv.Itoa(r.ThisPowerOn)},
			row{label: "In all", value: fmt.Sprintf("%d, of which %d were finished", r.Plays, r.Won)})
		if len(r.Favourites) > 0 {
			sh.rows = append(sh.rows, row{label: "Favourites", value: strings.Join(r.Favourites, "\n")})
		}
		return sh
	})
}

func (s *Staff) power() *screen {
	ask := func(word string, icon art.Icon, words string, do func(context.Context) error) ui.Control {
		return s.link(word, icon, func() *screen {
			return s.confirm(word+"?", words, word, icon, func() { s.try(do, func() { s.swap(s.message("One moment…", words)) }) })
		})
	}
	return showing(func() sheet {
		return sheet{title: "Power", tiles: []ui.Control{
			ask("Restart", art.Again, "The puzzle comes back by itself.", s.kiosk.Restart),
			ask("Shut down", art.Power, "To start again, switch the power off and on.", s.kiosk.PowerOff),
		}}
	})
}
