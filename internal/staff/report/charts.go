package report

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/words/phrase"
)

// Bar is a count, with its Percent of a whole.
type Bar struct {
	Label   phrase.Phrase
	Count   int
	Percent int
}

func newBar(label phrase.Phrase, count, whole int) Bar {
	return Bar{label, count, (200*count + whole) / max(2*whole, 1)}
}

// Chart is upright bars, whose whole is the highest.
type Chart struct {
	Title phrase.Phrase
	Bars  []Bar
}

func newChart(title phrase.Phrase, bars []Bar) Chart {
	most := 0
	for _, b := range bars {
		most = max(most, b.Count)
	}
	for i, b := range bars {
		bars[i] = newBar(b.Label, b.Count, most)
	}
	return Chart{title, bars}
}

// mostBars fit across a sheet of paper with their numbers.
const mostBars = 31

// ByDate goes by days, months or years, whichever is the shortest that fits. It has no Bars if no visit has a date.
func (p Page) ByDate() Chart {
	if len(p.Days) == 0 {
		return Chart{}
	}
	first, last := p.span()
	switch months := 12*(last.Year()-first.Year()) + int(last.Month()-first.Month()); {
	case last.Before(first.AddDate(0, 0, mostBars)):
		return newChart(phrase.New("Visits by day"), p.periods(first, last, time.DateOnly, func(t time.Time) phrase.Phrase { return phrase.New("%d", t.Day()) }))
	case months < 24:
		return newChart(phrase.New("Visits by month"), p.periods(first, last, "2006-01", func(t time.Time) phrase.Phrase {
			if t.Equal(first) || t.Month() == time.January {
				return phrase.New("%s", t.Format("1\n2006"))
			}
			return phrase.New("%d", int(t.Month()))
		}))
	}
	p.Scope = stats.Scope{} // a range of any length is shown only where it has visits
	first, last = p.span()
	return newChart(phrase.New("Visits by year"), p.periods(first, last, "2006", func(t time.Time) phrase.Phrase { return phrase.New("%d", t.Year()) }))
}

// periods adds up the days that are alike in a layout.
func (p Page) periods(first, last time.Time, layout string, label func(time.Time) phrase.Phrase) (bars []Bar) {
	period := ""
	for day := first; !day.After(last); day = day.AddDate(0, 0, 1) {
		if day.Format(layout) != period {
			period = day.Format(layout)
			bars = append(bars, Bar{Label: label(day)})
		}
		bars[len(bars)-1].Count += p.Days[day.Format(time.DateOnly)]
	}
	return bars
}

// ByHour has a museum's usual hours, and any others with a visit.
func (p Page) ByHour() Chart {
	first, last := 9, 17
	for hour, visits := range p.Hours {
		if visits > 0 {
			first, last = min(first, hour), max(last, hour)
		}
	}
	var bars []Bar
	for hour := first; hour <= last; hour++ {
		bars = append(bars, Bar{Label: phrase.New("%s", fmt.Sprintf("%02d", hour)), Count: p.Hours[hour]})
	}
	return newChart(phrase.New("Visits by hour"), bars)
}

// ByLanguage has shares of the visits.
func (p Page) ByLanguage() (bars []Bar) {
	for _, tag := range slices.Sorted(maps.Keys(p.Languages)) {
		bars = append(bars, newBar(p.Name(tag), p.Languages[tag], p.Visits))
	}
	slices.SortStableFunc(bars, func(a, b Bar) int { return b.Count - a.Count })
	return bars
}

// ByUse has shares of the visits.
func (p Page) ByUse() []Bar {
	return []Bar{
		newBar(phrase.New("Played a game"), p.Playing, p.Visits),
		newBar(phrase.New("Read a label"), p.Label, p.Visits),
		newBar(phrase.New("Looked at a detail"), p.Details, p.Visits),
		newBar(phrase.New("Listened to a story"), p.Listen, p.Visits),
		newBar(phrase.New("Played by ear"), p.Speech, p.Visits),
		newBar(phrase.New("Used an aid to seeing"), p.Aids, p.Visits),
	}
}

// ByGame has the share of each one's attempts that were finished.
func (p Page) ByGame() (bars []Bar) {
	for _, game := range slices.Sorted(maps.Keys(p.Games)) {
		bars = append(bars, newBar(p.Name(game), p.Games[game].Finished, p.Games[game].Attempts))
	}
	return bars
}
