package stats

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"
)

// Scope is what a Report covers. An empty field sets no limit.
type Scope struct {
	// Exhibit is its ID.
	Exhibit string
	// From and Until are dates, such as 2027-06-01.
	From, Until string
}

// HasDates reports whether it leaves out what has no date.
func (s Scope) HasDates() bool { return s.From != "" || s.Until != "" }

func (s Scope) hasDay(at time.Time) bool {
	day := format(at, time.DateOnly)
	return !s.HasDates() || day != "" && day >= s.From && (s.Until == "" || day <= s.Until)
}

func (s Scope) hasExhibit(e Exhibit) bool { return s.Exhibit == "" || s.Exhibit == e.ID }

// Report is the visits in a Scope, counted.
type Report struct {
	Scope
	// Exhibits are all that have had a visit, whatever the Scope.
	Exhibits []Exhibit

	// Playing counts the Visits with an attempt. Undated counts those with no date, even where they are left out.
	Visits, Playing, Undated int
	// Typical is the median length.
	Typical time.Duration
	// Days are by date, and Languages by tag.
	Days, Languages map[string]int
	Hours           [24]int
	// These count the visits that used each.
	Label, Details, Listen, Speech, Aids int

	Tally
	// Games are by their names.
	Games map[string]Tally
	// Earlier counts the attempts that are from before visits were recorded.
	Earlier int
	// Favourites are the most attempted first.
	Favourites []Favourite
}

// Tally counts games in which a move was made, and those of them that a visitor finished.
type Tally struct{ Attempts, Finished int }

func (t Tally) with(p Play) Tally {
	t.Attempts++
	if p.Outcome() == Won && p.Hints < p.Moves {
		t.Finished++
	}
	return t
}

// Favourite is a picture, with the title and the exhibit of its latest attempt.
type Favourite struct {
	Tally
	Exhibit, Picture, Title string
	Bundled                 bool
}

// counting is a Report that is being made. Plays come before their visits.
type counting struct {
	Report
	lengths []time.Duration
	playing map[string]bool // by visit
	// pictures are by Favourites with no Tally or Title.
	pictures map[Favourite]Favourite
}

// Report includes what cannot be saved yet. It reads every visit and play.
func (db *DB) Report(ctx context.Context, scope Scope) (Report, error) {
	c := &counting{playing: map[string]bool{}, pictures: map[Favourite]Favourite{}}
	c.Report = Report{Scope: scope, Days: map[string]int{}, Languages: map[string]int{}, Games: map[string]Tally{}}
	err := db.read(ctx, func(tx *sql.Tx) error { return c.read(ctx, tx) })
	db.mu.Lock()
	waiting := slices.Clone(db.waiting)
	db.mu.Unlock()
	for _, e := range waiting {
		switch e := e.(type) {
		case Play:
			c.addPlay(e)
		case Visit:
			c.addVisit(e)
		}
	}
	return c.finish(), err
}

func (c *counting) read(ctx context.Context, tx *sql.Tx) error {
	var p Play
	var at string
	var outcome Outcome
	err := eachRow(ctx, tx, `SELECT time, visit, exhibit_id, picture, title, bundled, game, moves, hints, outcome FROM plays ORDER BY id`,
		[]any{&at, &p.Visit, &p.Exhibit.ID, &p.Picture, &p.Title, &p.Bundled, &p.Game, &p.Moves, &p.Hints, &outcome}, func() {
			p.At, _ = time.Parse(time.RFC3339, at) // which leaves it zero if it was not known
			p.Won = outcome == Won
			c.addPlay(p)
		})
	if err != nil {
		return err
	}
	var v Visit
	var millis int64
	return eachRow(ctx, tx, `SELECT `+visitColumns+` FROM visits ORDER BY id`,
		[]any{&v.ID, &at, &v.Exhibit.ID, &v.Exhibit.Name, &v.Language, &millis, &v.Label, &v.Details, &v.Listen, &v.Speech, &v.Aids}, func() {
			v.At, _ = time.Parse(time.RFC3339, at)
			v.Duration = time.Duration(millis) * time.Millisecond
			c.addVisit(v)
		})
}

func (c *counting) addPlay(p Play) {
	if p.Moves <= 0 || !c.hasExhibit(p.Exhibit) || !c.hasDay(p.At) {
		return
	}
	c.playing[p.Visit] = true
	c.Tally = c.with(p)
	c.Games[p.Game] = c.Games[p.Game].with(p)
	if p.Visit == "" {
		c.Earlier++
	}
	key := Favourite{Exhibit: p.Exhibit.ID, Picture: p.Picture, Bundled: p.Bundled}
	c.pictures[key] = Favourite{c.pictures[key].with(p), p.Exhibit.ID, p.Picture, p.Title, p.Bundled}
}

func (c *counting) addVisit(v Visit) {
	if i := slices.IndexFunc(c.Exhibits, func(e Exhibit) bool { return e.ID == v.Exhibit.ID }); i >= 0 {
		c.Exhibits[i] = v.Exhibit
	} else {
		c.Exhibits = append(c.Exhibits, v.Exhibit)
	}
	if !c.hasExhibit(v.Exhibit) {
		return
	}
	count := func(total *int, applies bool) {
		if applies {
			*total++
		}
	}
	count(&c.Undated, v.At.IsZero())
	if !c.hasDay(v.At) {
		return
	}
	c.Visits++
	c.Languages[v.Language]++
	c.lengths = append(c.lengths, v.Duration)
	if !v.At.IsZero() {
		c.Days[v.At.Format(time.DateOnly)]++
		c.Hours[v.At.Hour()]++
	}
	count(&c.Playing, c.playing[v.ID])
	count(&c.Label, v.Label)
	count(&c.Details, v.Details)
	count(&c.Listen, v.Listen)
	count(&c.Speech, v.Speech)
	count(&c.Aids, v.Aids)
}

// finish counts as one the pictures of several exhibits that have the same name and title.
func (c *counting) finish() Report {
	if n := len(c.lengths); n > 0 {
		slices.Sort(c.lengths)
		c.Typical = (c.lengths[(n-1)/2] + c.lengths[n/2]) / 2
	}
	merged := map[Favourite]Favourite{}
	for _, f := range c.pictures {
		key := Favourite{Picture: f.Picture, Title: f.Title, Bundled: f.Bundled}
		other := merged[key]
		f.Exhibit = max(f.Exhibit, other.Exhibit)
		f.Tally = Tally{f.Attempts + other.Attempts, f.Finished + other.Finished}
		merged[key] = f
	}
	c.Favourites = slices.SortedFunc(maps.Values(merged), func(a, b Favourite) int {
		return cmp.Or(b.Attempts-a.Attempts, b.Finished-a.Finished, cmp.Compare(a.Title, b.Title), cmp.Compare(a.Picture, b.Picture))
	})
	return c.Report
}
