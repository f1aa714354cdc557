package screens

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (s *Staff) week() *screen {
	return s.liveForm(func() form {
		f := form{title: "Opening hours", text: "Outside them the screen is dark until it is touched."}
		if !s.status.Clock.Known {
			f.text = "For now the screen stays on. " + s.status.Clock.Why.String()
		}
		for i := range time.Weekday(7) {
			day := (i + time.Monday) % 7
			c := s.link(day.String(), art.NoIcon, func() *screen { return s.day(day) })
			c.Word += "\n" + strings.NewReplacer("open", "all day", "-", "–").Replace(s.service.Settings().Hours[day].String())
			f.tiles = append(f.tiles, c)
		}
		return f
	})
}

func (s *Staff) day(day time.Weekday) *screen {
	key := settings.HoursKey(day)
	set := func(hours settings.Day) func() {
		return func() { s.adjust(key, func(settings.Settings) string { return hours.String() }, nil) }
	}
	shift := func(opening, closing int) {
		s.adjust(key, func(now settings.Settings) string { return shiftHours(now.Hours[day], opening, closing).String() }, nil)
	}
	copyToAll := button("Copy to all days", art.Again, func() {
		s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.CopyHours(ctx, day) }, s.pop)
	})
	return formScreen(func() form {
		hours := s.service.Settings().Hours[day]
		closed := hours.Opens == hours.Closes
		timed := !closed && hours != settings.AllDay
		f := form{title: day.String(), next: &copyToAll, tiles: []ui.Control{
			option("All day", art.Sun, hours == settings.AllDay, set(settings.AllDay)),
			option("Set hours", art.Clock, timed, set(settings.Day{Opens: 10 * 60, Closes: 17 * 60})),
			option("Closed", art.Cross, closed, set(settings.Day{})),
		}}
		if timed {
			f.rows = []row{
				stepper("Opens", hours.Opens.String(), func(by int) { shift(by, 0) }),
				stepper("Closes", hours.Closes.String(), func(by int) { shift(0, by) }),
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
		clock := s.status.Clock
		f := form{title: "Clock", rows: []row{{label: "Time", value: describeClock(clock)}, {label: "Time zone", value: clock.Now.Location().String()}}}
		f.tiles = []ui.Control{s.link("Time zone", art.Globe, s.timeZone), s.link("Set the time", art.Clock, s.setTime)}
		return f
	})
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
		part := func(label, layout string, add func(by int) time.Time) row {
			return stepper(label, t.Format(layout), func(by int) { t = add(by) })
		}
		minutes := func(n int) func(int) time.Time {
			return func(by int) time.Time { return t.Add(time.Duration(by*n) * time.Minute) }
		}
		return form{title: t.Format("Mon 2 Jan 2006, 15:04"), rows: []row{
			part("Hour", "15", minutes(60)), part("Minutes, by tens", "04", minutes(10)), part("Minutes", "04", minutes(1)),
			part("Day", "Monday 2", func(by int) time.Time { return t.AddDate(0, 0, by) }),
			part("Month", "January", func(by int) time.Time { return addMonths(t, by) }),
			part("Year", "2006", func(by int) time.Time { return addMonths(t, 12*by) }),
		}, next: primary("Set", art.Check, func() {
			chosen := t
			s.submit(settings.Machine, func(ctx context.Context) error { return s.service.SetTime(ctx, chosen) }, s.pop)
		})}
	})
}

// timeZone lists the first parts of the zones' names, and then the places in one.
func (s *Staff) timeZone() *screen {
	var zones []string
	sc := formScreen(func() form { return s.zoneForm(zones, "") })
	sc.update = sync.OnceFunc(func() {
		fetch(s, func(context.Context) []string { return s.service.Zones() }, func(all []string) { zones = all })
	})
	return sc
}

// zoneForm has a control for each place or smaller region in a region, such as "America/".
func (s *Staff) zoneForm(zones []string, region string) form {
	f := form{title: "Time zone"}
	for _, zone := range zones {
		name, inRegion := strings.CutPrefix(zone, region)
		first, _, isRegion := strings.Cut(name, "/")
		word := strings.ReplaceAll(first, "_", " ")
		if !inRegion || slices.ContainsFunc(f.tiles, func(c ui.Control) bool { return c.Word == word }) {
			continue
		}
		f.tiles = append(f.tiles, button(word, art.NoIcon, func() {
			if isRegion {
				s.replace(formScreen(func() form { return s.zoneForm(zones, region+first+"/") }))
			} else {
				s.submit(settings.Machine, func(ctx context.Context) error { return s.service.SetZone(ctx, zone) }, s.pop)
			}
		}))
	}
	return f
}
