package web

import (
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// card is a picture in the list.
type card struct {
	Name, Title, Thumbnail          string
	Link, MoveLink, HideLink        string
	Index, Place                    int
	Hidden, Refused, Warned, IsLast bool
}

func (x *exchange) newCard(m staff.Match, at position, total int) card {
	e := m.Entry
	c := card{
		Name: e.Name, Title: e.Captions[""].Title, Index: at.Index, Place: m.Place, IsLast: m.Place == total,
		Link: at.link("/picture", "name", e.Name), Hidden: e.Hidden(), Refused: e.Err != nil, Warned: len(x.service.Exhibit.Warnings(*e)) > 0,
	}
	if e.Key != "" {
		c.Thumbnail = thumbnailLink(e.Key, e.Crop)
	}
	c.MoveLink = at.link("/picture/move", "name", e.Name)
	c.HideLink = at.link("/pictures/change", "name", e.Name)
	return c
}

type picturesPage struct {
	staff.Query
	Cards               []card
	Filters             []filterTab
	Pager               pager
	Found, Total, Shown int
	Problems            int
	Uploads             uploadSummary
	Backlog             exhibit.Backlog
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
	staff.Undescribed: phrase.New("No spoken description"),
}

// IsWhole reports whether the list has every picture, so that a card's neighbours are those that it has in the exhibit.
func (p picturesPage) IsWhole() bool { return p.Query == staff.Query{} }

func (x *exchange) picturesPage() picturesPage {
	query := positionIn(x.Form).Query
	status, results := x.service.Overview(), x.service.Exhibit.Search(query)
	p := picturesPage{
		Query: query, Found: len(results.Matches), Total: len(status.Pictures), Shown: status.Playable,
		Problems: len(status.Problems), Backlog: status.Backlog, Uploads: x.session.uploads.summary(),
		Several: position{Query: query}.link("/pictures/change"),
	}
	for _, filter := range staff.Filters() {
		if filter == staff.Undescribed && query.Filter != filter { // Status leads there
			continue
		}
		link := pageLink(staff.Query{Text: query.Text, Filter: filter}, 1)
		p.Filters = append(p.Filters, filterTab{filterLabels[filter], results.Counts[filter], link, filter == query.Filter})
	}
	matches, first, pager := paginate(results.Matches, x.Form, func(page int) string { return pageLink(query, page) })
	p.Pager = pager
	for i, match := range matches {
		p.Cards = append(p.Cards, x.newCard(match, position{query, first + i + 1}, p.Total))
	}
	return p
}

func showPictures(x *exchange) error { return x.show("pictures", x.picturesPage()) }

// showList sends the list alone, and so leaves any notice for the page that it is meant for.
func showList(x *exchange) error {
	return x.showPart("pictures", "list", x.picturesPage())
}
