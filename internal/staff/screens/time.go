package screens

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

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

// dateRows step a time by days, months and years.
func (s *Staff) dateRows(t *time.Time) []row {
	return []row{
		s.stepper(phrase.New("Day"), strconv.Itoa(t.Day()), func(by int) { *t = t.AddDate(0, 0, by) }),
		s.stepper(phrase.New("Month"), s.language.Text(phrase.Month(t.Month())), func(by int) { *t = addMonths(*t, by) }),
		s.stepper(phrase.New("Year"), strconv.Itoa(t.Year()), func(by int) { *t = addMonths(*t, 12*by) }),
	}
}

// pickDate starts on a date, or else today. If it may be none, choose is given "" for that.
func (s *Staff) pickDate(start settings.Date, mayBeNone bool, choose func(settings.Date)) *screen {
	t := cmp.Or(start, settings.DateOf(s.status.Clock.Now)).Time()
	return formScreen(func() form {
		f := form{title: phrase.Date(t), rows: s.dateRows(&t), next: s.primary(phrase.New("Use this date"), art.Check, func() { choose(settings.DateOf(t)) })}
		if mayBeNone {
			f.tools = []ui.Control{s.button(phrase.New("None"), art.Cross, func() { choose("") })}
		}
		return f
	})
}

func (s *Staff) setTime() *screen {
	t := s.status.Clock.Now.Truncate(time.Minute)
	use := func() {
		chosen := t
		s.submit(settings.Machine, func(ctx context.Context) error { return s.service.Machine.SetTime(ctx, chosen) }, s.pop)
	}
	return formScreen(func() form {
		part := func(label phrase.Phrase, layout string, step time.Duration) row {
			return s.stepper(label, t.Format(layout), func(by int) { t = t.Add(time.Duration(by) * step) })
		}
		rows := []row{part(phrase.New("Hour"), "15", time.Hour), part(phrase.New("Minutes, by tens"), "04", 10*time.Minute), part(phrase.New("Minutes"), "04", time.Minute)}
		return form{title: dateAndTime(t, "15:04"), rows: append(rows, s.dateRows(&t)...), next: s.primary(phrase.New("Use this time"), art.Check, use)}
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
