package screens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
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

func (s *Staff) confirmZone(next func()) *screen {
	return s.liveForm(func() form {
		if !s.statusRead {
			return form{}
		}
		f := form{
			title: phrase.New("Is this the right time zone?"), rows: []row{s.zoneRow()},
			tiles: []ui.Control{s.link(phrase.New("Change the time zone"), art.Globe, s.timeZone)}, next: s.primary(phrase.New("That is right"), art.Check, next),
		}
		if s.status.Clock.Known {
			f.rows = append(f.rows, s.clockRow())
		}
		return f
	})
}

func (s *Staff) zoneRow() row {
	return row{label: s.tr("Time zone"), value: strings.ReplaceAll(s.status.Clock.Now.Location().String(), "_", " ")}
}

func (s *Staff) week() *screen {
	return s.liveForm(func() form {
		f := form{title: phrase.New("Opening hours"), text: cmp.Or(s.whyHoursAreIgnored(), s.tr("Outside these hours the screen is dark until it is touched."))}
		for i := range time.Weekday(7) {
			day := (i + time.Monday) % 7
			c := s.link(phrase.Weekday(day), art.NoIcon, func() *screen { return s.day(day) })
			c.Word += "\n" + s.describeHours(s.service.Settings().Hours[day])
			f.tiles = append(f.tiles, c)
		}
		standby := s.switchSetting("standby", s.service.Settings().Standby)
		f.tiles = append(f.tiles, s.tick(phrase.New("Standby when closed"), art.Power, standby))
		return f
	})
}

func (s *Staff) describeHours(hours settings.Day) string {
	switch {
	case hours == settings.AllDay:
		return s.tr("Open all day")
	case hours.Opens == hours.Closes:
		return s.tr("Closed all day")
	}
	return fmt.Sprintf("%v–%v", hours.Opens, hours.Closes)
}

func (s *Staff) day(day time.Weekday) *screen {
	key := settings.HoursKey(day)
	set := func(hours settings.Day) func() {
		return func() { s.adjust(key, func(settings.Settings) string { return hours.String() }, nil) }
	}
	shift := func(opening, closing int) {
		s.adjust(key, func(now settings.Settings) string { return shiftHours(now.Hours[day], opening, closing).String() }, nil)
	}
	copyToAll := func() {
		s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.CopyHours(ctx, day) }, s.pop)
	}
	return s.liveForm(func() form {
		hours := s.service.Settings().Hours[day]
		closed := hours.Opens == hours.Closes
		timed := !closed && hours != settings.AllDay
		f := form{title: phrase.Weekday(day), text: s.whyHoursAreIgnored(), next: new(s.button(phrase.New("Copy to all days"), art.Again, copyToAll))}
		f.tiles = []ui.Control{
			s.option(phrase.New("Open all day"), art.Sun, hours == settings.AllDay, set(settings.AllDay)),
			s.option(phrase.New("Part of the day"), art.Clock, timed, set(settings.Day{Opens: 10 * 60, Closes: 17 * 60})),
			s.option(phrase.New("Closed all day"), art.Cross, closed, set(settings.Day{})),
		}
		if timed {
			f.rows = []row{
				s.stepper(phrase.New("Opens at"), hours.Opens.String(), func(by int) { shift(by, 0) }),
				s.stepper(phrase.New("Closes at"), hours.Closes.String(), func(by int) { shift(0, by) }),
			}
		}
		return f
	})
}

// shiftHours moves a day's opening and closing by so many half hours, unless they would meet.
func shiftHours(hours settings.Day, opening, closing int) settings.Day {
	shift := func(m settings.Minute, halfHours int) settings.Minute {
		if halfHours == 0 {
			return m
		}
		return (m + settings.Minute(30*halfHours) + settings.Midnight) % settings.Midnight
	}
	shifted := settings.Day{Opens: shift(hours.Opens, opening), Closes: shift(hours.Closes, closing)}
	if shifted.Opens == shifted.Closes {
		return hours
	}
	return shifted
}

func (s *Staff) clockScreen() *screen {
	return s.liveForm(func() form {
		f := form{title: phrase.New("Clock"), rows: []row{s.clockRow(), s.zoneRow()}}
		f.tiles = []ui.Control{s.link(phrase.New("Time zone"), art.Globe, s.timeZone), s.link(phrase.New("Set the time"), art.Clock, s.setTime)}
		return f
	})
}

func (s *Staff) clockRow() row {
	clock := s.status.Clock
	when := dateAndTime(clock.Now, "15:04 MST")
	if !clock.Known {
		when = paragraphs(when, clock.Why)
	}
	return row{label: s.tr("Date and time"), value: s.language.Text(when)}
}

func dateAndTime(t time.Time, timeLayout string) phrase.Phrase {
	return phrase.New("%v at %s", phrase.Date(t), t.Format(timeLayout))
}

// addMonths stops at the end of a shorter month, where AddDate would run on into the next.
func addMonths(t time.Time, months int) time.Time {
	moved := t.AddDate(0, months, 0)
	if moved.Day() != t.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

func (s *Staff) setTime() *screen {
	t := s.status.Clock.Now.Truncate(time.Minute)
	return formScreen(func() form {
		part := func(label phrase.Phrase, value any, add func(by int) time.Time) row {
			return s.stepper(label, s.language.Text(value), func(by int) { t = add(by) })
		}
		minutes := func(n int) func(int) time.Time {
			return func(by int) time.Time { return t.Add(time.Duration(by*n) * time.Minute) }
		}
		return form{title: dateAndTime(t, "15:04"), rows: []row{
			part(phrase.New("Hour"), t.Format("15"), minutes(60)),
			part(phrase.New("Minutes, by tens"), t.Format("04"), minutes(10)),
			part(phrase.New("Minutes"), t.Format("04"), minutes(1)),
			part(phrase.New("Day"), t.Day(), func(by int) time.Time { return t.AddDate(0, 0, by) }),
			part(phrase.New("Month"), phrase.Month(t.Month()), func(by int) time.Time { return addMonths(t, by) }),
			part(phrase.New("Year"), t.Year(), func(by int) time.Time { return addMonths(t, 12*by) }),
		}, next: s.primary(phrase.New("Use this time"), art.Check, func() {
			chosen := t
			s.submit(settings.Machine, func(ctx context.Context) error { return s.service.Machine.SetTime(ctx, chosen) }, s.pop)
		})}
	})
}

// timeZone lists the first parts of the zones' names, and then the places in one.
func (s *Staff) timeZone() *screen {
	var zones []string
	sc := formScreen(func() form { return s.zoneForm(zones, "") })
	sc.update = sync.OnceFunc(func() {
		fetch(s, func(context.Context) []string { return s.service.Machine.Zones() }, func(all []string) { zones = all })
	})
	return sc
}

// zoneForm has a control for each place or smaller region in a region, such as "America/".
func (s *Staff) zoneForm(zones []string, region string) form {
	f := form{title: phrase.New("Time zone")}
	for _, zone := range zones {
		name, inRegion := strings.CutPrefix(zone, region)
		first, _, isRegion := strings.Cut(name, "/")
		word := strings.ReplaceAll(first, "_", " ")
		if !inRegion || slices.ContainsFunc(f.tiles, func(c ui.Control) bool { return c.Word == word }) {
			continue
		}
		f.tiles = append(f.tiles, s.button(verbatim(word), art.NoIcon, func() {
			if isRegion {
				s.replace(formScreen(func() form { return s.zoneForm(zones, region+first+"/") }))
			} else {
				s.submit(settings.Machine, func(ctx context.Context) error { return s.service.Machine.SetZone(ctx, zone) }, s.pop)
			}
		}))
	}
	return f
}
