package web

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"puzzlekiosk/internal/staff"
)

const cardsPerPage = 60

// position is where someone is in the list of pictures. Each link and button carries it, so as to lead back there.
type position struct {
	staff.Query
	// Index is among the query's matches, from 1, or 0 if it is not known.
	Index int
}

func positionIn(form url.Values) position {
	p := position{Query: staff.Query{Text: form.Get("search"), Filter: staff.Filter(form.Get("filter"))}}
	if !slices.Contains(staff.Filters(), p.Filter) {
		p.Filter = staff.All
	}
	p.Index, _ = strconv.Atoi(form.Get("at"))
	return p
}

// link returns an address that has the position, and further names and values by turns. Empty values are left out.
func (p position) link(path string, pairs ...string) string {
	pairs = append(pairs, "search", p.Text, "filter", string(p.Filter))
	if p.Index > 0 {
		pairs = append(pairs, "at", strconv.Itoa(p.Index))
	}
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			values.Add(pair[0], pair[1])
		}
	}
	return (&url.URL{Path: path, RawQuery: values.Encode()}).String()
}

func pageLink(q staff.Query, page int) string {
	return position{Query: q}.link("/", "page", strconv.Itoa(page))
}

// listLink returns the address of a control on the card at a position, so that a finger or a keyboard carries on from there.
func (x *exchange) listLink(p position, control string) string {
	index := max(1, min(p.Index, len(x.service.Exhibit.Find(p.Query))))
	return fmt.Sprintf("%s#%s-%d", pageLink(p.Query, (index-1)/cardsPerPage+1), control, index)
}

// positionOf fills in a position that has no Index with that of the first match to have one of some names.
func (x *exchange) positionOf(p position, names ...string) position {
	if p.Index < 1 {
		p.Index = 1 + slices.IndexFunc(x.service.Exhibit.Find(p.Query), func(m staff.Match) bool { return slices.Contains(names, m.Entry.Name) })
	}
	return p
}

// pager leads to the other pages of a list.
type pager struct {
	Number, Of     int
	Previous, Next string
}

// paginate returns a page of items, or the nearest that there is, and the index of its first.
func paginate[T any](items []T, form url.Values, link func(page int) string) (page []T, first int, p pager) {
	p.Of = max(1, (len(items)+cardsPerPage-1)/cardsPerPage)
	asked, _ := strconv.Atoi(form.Get("page"))
	p.Number = max(1, min(asked, p.Of))
	if p.Number > 1 {
		p.Previous = link(p.Number - 1)
	}
	if p.Number < p.Of {
		p.Next = link(p.Number + 1)
	}
	first = (p.Number - 1) * cardsPerPage
	return items[first:min(first+cardsPerPage, len(items))], first, p
}
