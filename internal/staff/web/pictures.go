package web

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/staff"
)

// card is a picture in the list.
type card struct {
	staff.Match
	At       position
	Total    int // of the exhibit
	Warnings []error
}

// Title is what staff know the picture by.
func (c card) Title() string { return titleOf(c.Entry) }

func titleOf(e exhibit.Entry) string { return cmp.Or(e.Captions[""].Title, path.Base(e.Name)) }

// Link is the address of the picture's page, or of an action on it.
func (c card) Link(action string) string {
	return c.At.link(path.Join("/picture", action), "name", c.Name)
}

// Thumbnail is the address of the part that becomes the puzzle.
func (c card) Thumbnail() string { return thumbnailLink(c.Key, c.Crop) }

var errNoPicture = refusal{http.StatusNotFound, phrase.New("That picture is no longer in the exhibit.")}

// card finds the picture that a form names.
func (s *Server) card(form url.Values) (card, error) {
	all := s.service.Pictures()
	i := slices.IndexFunc(all, func(e exhibit.Entry) bool { return e.Name == form.Get("name") })
	if i < 0 {
		return card{}, errNoPicture
	}
	at := s.positionOf(positionIn(form), all[i].Name)
	return card{Match: staff.Match{Entry: all[i], Place: i + 1}, At: at, Total: len(all)}, nil
}

type picturesPage struct {
	staff.Query
	Cards               []card
	Filters             []filterTab
	Pager               pager
	Found, Total, Shown int
	Problems            int
	Notes               []phrase.Phrase
	Uploads             uploadSummary
	// Several is where the ticked pictures are sent.
	Several string
}

type filterTab struct {
	Label   phrase.Phrase
	Count   int
	Link    string
	Current bool
}

var filterLabels = map[staff.Filter]phrase.Phrase{
	staff.All: phrase.New("All"), staff.Hidden: phrase.New("Hidden"), staff.Refused: phrase.New("Refused"), staff.Untranslated: phrase.New("Untranslated"),
}

// IsWhole reports whether the list has every picture, so that a card's neighbours are those that it has in the exhibit.
func (p picturesPage) IsWhole() bool { return p.Query == staff.Query{} }

func (s *Server) picturesPage(x *exchange) picturesPage {
	query := positionIn(x.Form).Query
	status, results := s.service.Status(), s.service.Search(query)
	p := picturesPage{
		Query: query, Found: len(results.Matches), Total: len(status.Pictures), Shown: status.Playable,
		Problems: len(status.Problems), Notes: status.Notes, Uploads: x.session.uploads.summary(),
		Several: position{Query: query}.link("/pictures/change"),
	}
	for _, filter := range staff.Filters() {
		link := pageLink(staff.Query{Text: query.Text, Filter: filter}, 1)
		p.Filters = append(p.Filters, filterTab{filterLabels[filter], results.Counts[filter], link, filter == query.Filter})
	}
	matches, first, pager := paginate(results.Matches, x.Form, func(page int) string { return pageLink(query, page) })
	p.Pager = pager
	for i, match := range matches {
		p.Cards = append(p.Cards, card{Match: match, At: position{query, first + i + 1}, Total: p.Total, Warnings: s.service.Warnings(match.Entry)})
	}
	return p
}

func (s *Server) showPictures(x *exchange) error { return x.show("pictures", s.picturesPage(x)) }
