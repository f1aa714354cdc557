package staff

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"sync/atomic"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/staff/report"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/words/phrase"
)

type (
	// ReportScope is the exhibit and the dates that a Report covers.
	ReportScope = stats.Scope
	// Report is the page of figures on visits.
	Report = report.Page
)

// ReportCSS is the style sheet of a Report.
var ReportCSS = report.CSS

// Plays is the visits and games that have ended.
type Plays struct {
	stats   *stats.DB
	service *Service
	// readingErr is from the last time that they were read.
	readingErr atomic.Pointer[error]
}

// BeginVisit returns what is known of one at its start.
func (p *Plays) BeginVisit() stats.Visit {
	const idLength = 10
	onShow := p.service.Exhibits.List()[0]
	return stats.Visit{ID: rand.Text()[:idLength], At: p.service.Machine.Clock().IfKnown(), Exhibit: stats.Exhibit{ID: string(onShow.ID), Name: onShow.Name}}
}

// RecordVisit keeps one that has ended.
func (p *Plays) RecordVisit(v stats.Visit) { p.stats.Record(v) }

// Record keeps a game that has ended, with when it did.
func (p *Plays) Record(play stats.Play) {
	play.At = p.service.Machine.Clock().IfKnown()
	play.PowerOn = p.service.Machine.hardware.PowerOn
	p.stats.Record(play)
}

// WriteCSV writes every play for a spreadsheet.
func (p *Plays) WriteCSV(ctx context.Context, w io.Writer) error { return p.stats.WriteCSV(ctx, w) }

// Total is 0 if they cannot be read.
func (p *Plays) Total(ctx context.Context) int {
	summary, _ := p.stats.Summary(ctx)
	return summary.Total
}

// Check takes a quick look at the record, so that Status tells of any damage.
func (p *Plays) Check(ctx context.Context) {
	if _, err := p.stats.Summary(ctx); ctx.Err() == nil {
		p.readingErr.Store(&err)
	}
}

// Count returns a Report with no thumbnails. Any failure is among its Problems.
func (p *Plays) Count(ctx context.Context, scope ReportScope) Report {
	const favourites = 6
	counted, err := p.stats.Report(ctx, scope)
	page := Report{Report: counted, Subject: phrase.New("All exhibits"), Name: p.service.NameOf}
	if problem := cmp.Or(p.stats.Err(), err); problem != nil {
		page.Problems = []error{problem}
	}
	for _, e := range p.service.Exhibits.List() {
		now := stats.Exhibit{ID: string(e.ID), Name: e.Name}
		if i := slices.IndexFunc(page.Exhibits, func(visited stats.Exhibit) bool { return visited.ID == now.ID }); i >= 0 {
			page.Exhibits[i] = now
		} else if e.OnShow || now.ID == scope.Exhibit {
			page.Exhibits = append(page.Exhibits, now)
		}
	}
	for _, e := range page.Exhibits {
		if e.ID == scope.Exhibit || len(page.Exhibits) == 1 && page.Earlier == 0 {
			page.Subject = phrase.New("%s", e.Name)
		}
	}
	for _, favourite := range counted.Favourites[:min(favourites, len(counted.Favourites))] {
		page.Pictures = append(page.Pictures, report.Picture{Favourite: favourite})
	}
	return page
}

// Report is Count with thumbnails of the favourites that are still on the kiosk, and not hidden.
func (p *Plays) Report(ctx context.Context, scope ReportScope) Report {
	page := p.Count(ctx, scope)
	for i := range page.Pictures {
		p.illustrate(ctx, &page.Pictures[i])
	}
	return page
}

func (p *Plays) illustrate(ctx context.Context, favourite *report.Picture) {
	const side = 240
	in := p.service
	if other, entered, leave, err := in.Exhibits.Enter(ctx, ExhibitID(favourite.Exhibit)); err == nil {
		defer leave()
		in, ctx = other, entered
	} else if favourite.Exhibit != "" && !favourite.Bundled {
		return
	}
	candidates := picture.Bundled()
	if !favourite.Bundled {
		candidates = in.Exhibit.library.State().OnShow
	}
	i := slices.IndexFunc(candidates, func(c exhibit.Picture) bool { return c.Name == favourite.Picture && c.IsBundled() == favourite.Bundled })
	if i < 0 {
		return
	}
	favourite.Title = cmp.Or(candidates[i].Captions[""].Title, favourite.Title)
	pixels, err := in.Exhibit.Preview(ctx, exhibit.View{Key: candidates[i].Key, Crop: exhibit.Whole, Within: true, Size: image.Pt(side, side)})
	var file bytes.Buffer
	if err == nil && jpeg.Encode(&file, pixels, nil) == nil {
		favourite.Thumbnail = file.Bytes()
	}
}
