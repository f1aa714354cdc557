package web

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"puzzlekiosk/internal/stats"
)

type playsPage struct {
	stats.Summary
	Known                            bool // the date
	PercentWon                       int
	Days, PowerOns, Levels, Pictures chart
	Problem                          error
}

type chart struct {
	Bars []bar
	Most int // plays
}

// bar is a count with its lengths, as percentages of the chart's.
type bar struct {
	stats.Count
	Label             string
	Length, WonLength float64
}

func newChart(counts []stats.Count, label func(name string) string) (c chart) {
	for _, count := range counts {
		c.Most = max(c.Most, count.Plays)
	}
	for _, count := range counts {
		unit := 100 / float64(max(c.Most, 1))
		c.Bars = append(c.Bars, bar{count, label(count.Name), float64(count.Plays) * unit, float64(count.Won) * unit})
	}
	return c
}

// Last is the bar at the end of the axis.
func (c chart) Last() bar { return c.Bars[len(c.Bars)-1] }

func (s *Server) showPlays(x *exchange) error {
	now, known := s.kiosk.Now()
	if !known {
		now = time.Time{}
	}
	summary, err := s.kiosk.Stats.Summary(x.Context(), now, s.kiosk.PowerOn)
	if err != nil {
		return err
	}
	p := playsPage{Summary: summary, Known: known, Problem: s.kiosk.Stats.Err(), PercentWon: stats.Count{Plays: summary.Total, Won: summary.Won}.PercentWon()}
	p.Days = newChart(summary.Days, func(name string) string {
		day, _ := time.Parse(time.DateOnly, name)
		return day.Format("Mon 2 Jan")
	})
	earlier := 0
	p.PowerOns = newChart(summary.PowerOns, func(name string) string {
		if name == s.kiosk.PowerOn {
			return "Since it was switched on"
		}
		earlier++
		return fmt.Sprint("Earlier power-on ", earlier)
	})
	p.Levels = newChart(summary.Levels, word)
	for i, b := range p.Levels.Bars { // these compare shares, not numbers
		p.Levels.Bars[i].Length, p.Levels.Bars[i].WonLength = 100, float64(b.PercentWon())
	}
	titles := map[string]string{}
	for _, c := range cards(s.kiosk.Pictures.Survey().Items) {
		titles[c.Name] = c.Title()
	}
	p.Pictures = newChart(summary.Favourites, func(name string) string { return cmp.Or(titles[name], name) })
	return x.show("plays", p)
}

func (s *Server) downloadPlays(x *exchange) error {
	release, err := occupy(x, s.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(s.dated("plays", ".csv"), "text/csv; charset=utf-8", func(w io.Writer) error { return s.kiosk.Stats.WriteCSV(x.Context(), w) })
}
