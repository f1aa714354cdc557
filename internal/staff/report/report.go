// Package report draws the figures of a kiosk's visits as one page, for printing.
package report

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/words/phrase"
)

// CSS is the page's style sheet.
//
//go:embed report.css
var CSS string

//go:embed report.html
var source string

// Page is a stats.Report, with the names that staff know things by.
type Page struct {
	stats.Report
	// Subject is the exhibit's name, or says that it is all of them.
	Subject phrase.Phrase
	// Name gives that of a language or a game.
	Name func(id string) phrase.Phrase
	// Pictures are the first of the Favourites.
	Pictures []Picture
	// Problems are with keeping the figures.
	Problems []error
}

// Picture is a favourite.
type Picture struct {
	stats.Favourite
	// Thumbnail is a JPEG, or nil.
	Thumbnail []byte
}

// Source is the address of the Thumbnail, which holds it, so that the page is whole in one file.
func (p Picture) Source() template.URL {
	return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(p.Thumbnail))
}

// Body returns the page's content, for another to hold.
func (p Page) Body(l phrase.Language) (template.HTML, error) {
	var html strings.Builder
	err := p.execute(&html, l, "body")
	return template.HTML(html.String()), err
}

// Write writes it as a file that needs no other.
func (p Page) Write(w io.Writer, l phrase.Language) error { return p.execute(w, l, "document") }

func (p Page) execute(w io.Writer, l phrase.Language, part string) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"tr": l.Tr, "text": l.Text, "sentence": l.Sentence, "language": l.Tag,
		"count": func(n int, singular, plural string) string { return l.Text(phrase.Count(n, singular, plural)) },
		"css":   func() template.CSS { return template.CSS(CSS) },
	}).Parse(source)
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, part, p)
}

// span returns the first and last days that the report is of. They are zero if nothing has a date.
func (p Page) span() (first, last time.Time) {
	days := slices.Sorted(maps.Keys(p.Days))
	if len(days) == 0 {
		days = []string{cmp.Or(p.From, p.Until), cmp.Or(p.Until, p.From)}
	}
	first, _ = time.Parse(time.DateOnly, cmp.Or(p.From, days[0]))
	last, _ = time.Parse(time.DateOnly, cmp.Or(p.Until, days[len(days)-1]))
	return first, last
}

// Dates is zero if nothing has one.
func (p Page) Dates() phrase.Phrase {
	switch first, last := p.span(); {
	case first.IsZero():
		return phrase.Phrase{}
	case first.Equal(last):
		return phrase.Date(first)
	default:
		return phrase.New("From %v to %v", phrase.Date(first), phrase.Date(last))
	}
}

// Length is that of a typical visit, in minutes and seconds.
func (p Page) Length() string {
	seconds := int(p.Typical.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
