package web

import (
	"cmp"
	"io"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type playsPage struct {
	staff.PlayCounts
	Known                            bool // the date
	PercentWon                       int
	Days, PowerOns, Levels, Pictures chart
	Problems                         []staff.Problem
}

type chart struct {
	Bars []bar
	Most int // plays
}

// bar is a count with its lengths, as percentages of the chart's.
type bar struct {
	staff.Count
	Label             phrase.Phrase
	Length, WonLength float64
}

func newChart(counts []staff.Count, label func(name string) phrase.Phrase) (c chart) {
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

func showPlays(x *exchange) error {
	plays, err := x.service.Plays.Count(x.Context())
	if err != nil {
		return err
	}
	status := x.service.Status()
	p := playsPage{
		PlayCounts: plays, Known: status.Clock.Known, Problems: status.ProblemsWith(staff.TopicPlays),
		PercentWon: staff.Count{Plays: plays.Total, Won: plays.Won}.PercentWon(),
	}
	p.Days = newChart(plays.Days, func(name string) phrase.Phrase {
		day, _ := time.Parse(time.DateOnly, name)
		return phrase.Day(day)
	})
	earlier := 0
	p.PowerOns = newChart(plays.PowerOns, func(name string) phrase.Phrase {
		if name == plays.PowerOn {
			return phrase.New("Since switching on")
		}
		earlier++
		return phrase.New("Earlier power-on %d", earlier)
	})
	p.Levels = newChart(plays.Levels, offerName)
	for i, b := range p.Levels.Bars { // these compare shares, not numbers
		p.Levels.Bars[i].Length, p.Levels.Bars[i].WonLength = 100, float64(b.PercentWon())
	}
	titles := map[string]string{}
	for _, entry := range status.Pictures {
		titles[entry.Name] = titleOf(entry)
	}
	p.Pictures = newChart(plays.Favourites, func(name string) phrase.Phrase { return phrase.New("%s", cmp.Or(titles[name], name)) })
	return x.show("plays", p)
}

func downloadPlays(x *exchange) error {
	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(x.dated("plays", ".csv"), "text/csv; charset=utf-8", func(w io.Writer) error { return x.service.Plays.WriteCSV(x.Context(), w) })
}
