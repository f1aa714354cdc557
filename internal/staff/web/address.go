package web

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// exhibitPrefix and an exhibit's ID can come before any route, which is then about that exhibit. Without them it is about the one on show.
// Every page's own links have them, so a tab stays in its exhibit whatever comes on show meanwhile.
const exhibitPrefix = "/in/"

func linkIn(id staff.ExhibitID, address string) string {
	if id == "" || strings.HasPrefix(address, exhibitPrefix) {
		return address
	}
	return exhibitPrefix + string(id) + address
}

// withinExhibit passes a request on without its prefix, and with the ID in its context.
func withinExhibit(routes http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		id := r.PathValue("exhibit")
		r = r.WithContext(context.WithValue(r.Context(), exhibitKey{}, staff.ExhibitID(url.PathEscape(id))))
		http.StripPrefix(exhibitPrefix+id, routes).ServeHTTP(w, r)
	}
}

type exhibitKey struct{}

// linksIn puts an exhibit into a page's addresses. People's text is never taken for one, since its quotes have been escaped.
func linksIn(id staff.ExhibitID) *strings.Replacer {
	var pairs []string
	for _, attribute := range []string{"href", "src", "action", "data-draft", "data-frame"} {
		start := " " + attribute + `="`
		for _, unchanged := range []string{start + "/static/", start + exhibitPrefix} {
			pairs = append(pairs, unchanged, unchanged)
		}
		pairs = append(pairs, start+"/", start+linkIn(id, "/"))
	}
	return strings.NewReplacer(pairs...)
}

// enter makes the exchange about the exhibit in its address, until leave is called.
func (x *exchange) enter() (leave func(), _ error) {
	if x.exhibit == "" {
		return func() {}, nil
	}
	service, ctx, leave, err := x.service.Exhibits.Enter(x.Context(), x.exhibit)
	if err != nil {
		x.exhibit = ""
		return nil, refusal{http.StatusNotFound, phrase.Of(err)}
	}
	x.service = service
	x.Request = x.WithContext(ctx)
	return leave, nil
}

// exhibits returns the one that a page is about, and the one on show.
func (x *exchange) exhibits() (here, onShow staff.ExhibitEntry) {
	all := x.service.Exhibits.List()
	if here, err := all.Find(x.exhibit); err == nil {
		return here, all[0]
	}
	return all[0], all[0]
}
