package screens

import (
	"context"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (s *Staff) week() *screen {
	return s.reporting(func() sheet {
		sh := sheet{title: "Opening hours", text: "Outside them the screen is dark until it is touched."}
		if !s.report.ClockKnown {
			sh.text = "For now the screen stays on. " + s.report.ClockWhy
		}
		for i := range time.Weekday(7) {
			day := (i + time.Monday) % 7
			c := s.link(day.String(), art.NoIcon, func() *screen { return s.day(day) })
			c.Word += "\n" + strings.NewReplacer("open", "all day", "-", "–").Replace(s.settings.Hours[day].String())
			sh.tiles = append(sh.tiles, c)
		}
		return sh
	})
}

func (s *Staff) day(day time.Weekday) *screen {
	const halfHour = 30
	save := func(d settings.Day) { s.set(map[string]string{settings.HoursKey(day): d.String()}, nil) }
	return showing(func() sheet {
		now := s.settings.Hours[day]
		closed := now.Open == now.Close
		timed := !closed && now != settings.AllDay
		sh := sheet{title: day.String(), tiles: []ui.Control{
			option("All day", art.Sun, now == settings.AllDay, func() { save(settings.AllDay) }),
			option("Set hours", art.Clock, timed, func() { save(settings.Day{Open: 10 * 60, Close: 17 * 60}) }),
			option("Closed", art.Cross, closed, func() { save(settings.Day{}) }),
		}, next: primary("Copy to all days", art.Again, func() {
			all := map[string]string{}
			for other := range time.Weekday(7) {
				all[settings.HoursKey(other)] = now.String()
			}
			s.set(all, s.pop)
		})}
		if sh.next.Look = ui.Plain; timed { // each change is saved at once, so this is not the way on
			shift := func(m *settings.Minute) func(int) {
				return func(by int) {
					if *m = (*m + settings.Minute(by*halfHour) + settings.Midnight) % settings.Midnight; now.Open != now.Close {
						save(now)
					}
					s.stale = true
				}
			}
			sh.rows = []row{stepper("Opens", now.Open.String(), shift(&now.Open)), stepper("Closes", now.Close.String(), shift(&now.Close))}
		}
		return sh
	})
}

func (s *Staff) clockScreen() *screen {
	return s.reporting(func() sheet {
		r := s.report
		sh := sheet{title: "Clock", rows: []row{{label: "Time", value: r.time()}, {label: "Time zone", value: r.Now.Location().String()}}}
		sh.tiles = []ui.Control{s.link("Time zone", art.Globe, s.regions), s.link("Set the time", art.Clock, s.setTime)}
		return sh
	})
}

func (s *Staff) setTime() *screen {
	t := s.report.Now.Truncate(time.Minute)
	return showing(func() sheet {
		part := func(label, layout string, add func(by int) time.Time) row {
			return stepper(label, t.Format(layout), func(by int) { t, s.stale = add(by), true })
		}
		minutes := func(n int) func(int) time.Time {
			return func(by int) time.Time { return t.Add(time.Duration(by*n) * time.Minute) }
		}
		return sheet{title: t.Format("Mon 2 Jan 2006, 15:04"), rows: []row{
			part("Hour", "15", minutes(60)), part("Minutes, by tens", "04", minutes(10)), part("Minutes", "04", minutes(1)),
			part("Day", "Monday 2", func(by int) time.Time { return t.AddDate(0, 0, by) }),
			part("Month", "January", func(by int) time.Time { return t.AddDate(0, by, 0) }),
			part("Year", "2006", func(by int) time.Time { return t.AddDate(by, 0, 0) }),
		}, next: primary("Set", art.Check, func() {
			chosen := t
			s.try(func(ctx context.Context) error { return s.kiosk.SetTime(ctx, chosen) }, s.pop)
		})}
	})
}

// regions lists the first parts of the zones' names, and then the places in one.
func (s *Staff) regions() *screen {
	var zones []string
	asked, region := false, ""
	var sc *screen
	sc = showing(func() sheet {
		sh := sheet{title: "Time zone"}
		for _, zone := range zones {
			name, inRegion := strings.CutPrefix(zone, region)
			first, _, deeper := strings.Cut(name, "/")
			word := strings.ReplaceAll(first, "_", " ")
			switch {
			case !inRegion || slices.ContainsFunc(sh.tiles, func(c ui.Control) bool { return c.Word == word }):
			case deeper:
				sh.tiles = append(sh.tiles, button(word, art.NoIcon, func() {
					region, sc.page = region+first+"/", 0
					s.changed()
				}))
			default:
				sh.tiles = append(sh.tiles, button(word, art.NoIcon, func() {
					s.try(func(ctx context.Context) error { return s.kiosk.SetZone(ctx, zone) }, s.pop)
				}))
			}
		}
		return sh
	})
	sc.update = func() {
		if !asked {
			asked = true
			later(s, func(context.Context) []string { return s.kiosk.Zones() }, func(all []string) { zones = all })
		}
	}
	return sc
}
