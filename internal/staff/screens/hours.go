package screens

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// whyHoursAreIgnored is empty if they are kept.
func (s *Staff) whyHoursAreIgnored() string {
	if !s.statusRead || s.status.Clock.Known {
		return ""
	}
	return s.tr("These hours are ignored until the time is set, under Clock.")
}

// openingHours has the time zone confirmed before the first are set, as a new system's is London's wherever it stands.
func (s *Staff) openingHours() *screen {
	if !s.service.Settings().Hours.Always() {
		return s.week()
	}
	return s.confirmZone(func() { s.replace(s.week()) })
}

func (s *Staff) week() *screen {
	return s.liveForm(func() form {
		f := form{title: phrase.New("Opening hours"), text: cmp.Or(s.whyHoursAreIgnored(), s.tr("Outside these hours the screen is dark until it is touched."))}
		for i := range time.Weekday(7) {
			day := (i + time.Monday) % 7
			c := s.link(phrase.Weekday(day), art.NoIcon, func() *screen { return s.weekday(day) })
			c.Word += "\n" + s.describeHours(s.service.Settings().Hours.Week[day])
			f.tiles = append(f.tiles, c)
		}
		f.next = new(s.link(phrase.New("Special days"), art.Flag, s.exceptions))
		standby := s.switchSetting("standby", s.service.Settings().Standby)
		f.tiles = append(f.tiles, s.tick(phrase.New("Standby when closed"), art.Power, standby))
		return f
	})
}

func (s *Staff) describeHours(hours settings.Day) string {
	switch hours {
	case settings.AllDay:
		return s.tr("Open all day")
	case settings.Day{}:
		return s.tr("Closed all day")
	}
	return strings.ReplaceAll(hours.String(), "-", "–")
}

func (s *Staff) weekday(day time.Weekday) *screen {
	copyToAll := func() {
		s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.CopyHours(ctx, day) }, s.pop)
	}
	return s.liveForm(func() form {
		f := s.dayForm(phrase.Weekday(day), settings.HoursKey(day), func(h settings.Hours) settings.Day { return h.Week[day] })
		if isClosed := s.service.Settings().Hours.Week[day][0].IsZero(); !isClosed {
			f.next = new(s.button(phrase.New("Copy to open days"), art.Again, copyToAll))
		}
		return f
	})
}

// exceptions lists the dates that have hours of their own and have not passed.
func (s *Staff) exceptions() *screen {
	add := func(date settings.Date) {
		hours := s.service.Settings().Hours.Exceptions[date] // closed, unless it has some
		s.submitSettings(map[string]string{settings.ExceptionKey(date): hours.String()}, func() { s.replace(s.exception(date)) })
	}
	return s.liveForm(func() form {
		all, today := s.service.Settings().Hours.Exceptions, settings.DateOf(s.status.Clock.IfKnown())
		dates := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(date settings.Date) bool { return date < today })
		return form{
			title: phrase.New("Special days"),
			text:  cmp.Or(s.whyHoursAreIgnored(), s.tr("Such as a holiday or a late evening. They hold whichever exhibit is on show.")),
			next:  new(s.link(phrase.New("Add a date"), art.Plus, func() *screen { return s.pickDate("", false, add) })),
			list: list{len(dates), func(i int) row {
				change := s.link(phrase.New("Change"), art.Clock, func() *screen { return s.exception(dates[i]) })
				change.ID = string(dates[i])
				return row{label: s.describeHours(all[dates[i]]), value: s.language.Text(dates[i]), controls: []ui.Control{change}}
			}},
		}
	})
}

func (s *Staff) exception(date settings.Date) *screen {
	key := settings.ExceptionKey(date)
	return s.liveForm(func() form {
		f := s.dayForm(date.Phrase(), key, func(h settings.Hours) settings.Day { return h.Exceptions[date] })
		f.next = new(s.button(phrase.New("As usual"), art.Erase, func() { s.submitSettings(map[string]string{key: ""}, s.pop) }))
		return f
	})
}

// What a day starts with when it is given times.
var (
	usualHours  = settings.Day{{Opens: 10 * 60, Closes: 17 * 60}}
	usualBroken = settings.Day{{Opens: 10 * 60, Closes: 12 * 60}, {Opens: 14 * 60, Closes: 17 * 60}}
)

func (s *Staff) dayForm(title phrase.Phrase, key string, dayIn func(settings.Hours) settings.Day) form {
	hours := dayIn(s.service.Settings().Hours)
	option := func(word phrase.Phrase, icon art.Icon, chosen bool, start settings.Day) ui.Control {
		return s.option(word, icon, chosen, func() {
			if !chosen {
				s.adjust(key, func(settings.Settings) string { return start.String() }, nil)
			}
		})
	}
	isClosed, hasBreak := hours[0].IsZero(), !hours[1].IsZero()
	f := form{title: title, text: s.whyHoursAreIgnored(), tiles: []ui.Control{
		option(phrase.New("Open all day"), art.Sun, hours == settings.AllDay, settings.AllDay),
		option(phrase.New("Part of the day"), art.Clock, !isClosed && !hasBreak && hours != settings.AllDay, usualHours),
		option(phrase.New("With a break"), art.Rest, hasBreak, usualBroken),
		option(phrase.New("Closed all day"), art.Cross, isClosed, settings.Day{}),
	}}
	if isClosed || hours == settings.AllDay {
		return f
	}
	labels := []phrase.Phrase{phrase.New("Opens at"), phrase.New("Closes at")}
	if hasBreak {
		labels = []phrase.Phrase{phrase.New("Opens at"), phrase.New("The break starts at"), phrase.New("Opens again at"), phrase.New("Closes at")}
	}
	if hours[0].IsOvernight() || hours[1].IsOvernight() {
		labels[len(labels)-1] = phrase.New("Closes the next day at")
	}
	for i, label := range labels {
		f.rows = append(f.rows, s.stepper(label, timesOf(&hours)[i].String(), func(by int) {
			s.adjust(key, func(now settings.Settings) string { return shiftHours(dayIn(now.Hours), i, by).String() }, nil)
		}))
	}
	return f
}

func timesOf(d *settings.Day) []*settings.Minute {
	return []*settings.Minute{&d[0].Opens, &d[0].Closes, &d[1].Opens, &d[1].Closes}
}

// shiftHours moves one of a day's times by so many half hours, unless it would meet another.
func shiftHours(hours settings.Day, which, halfHours int) settings.Day {
	shifted := hours
	moved := timesOf(&shifted)[which]
	*moved = (*moved + settings.Minute(30*halfHours) + settings.Midnight) % settings.Midnight
	if span := shifted[which/2]; span.Opens == span.Closes || !shifted.IsInOrder() {
		return hours
	}
	return shifted
}
