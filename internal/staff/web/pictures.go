package web

import (
	"cmp"
	"fmt"
	"image"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/staff"
)

const (
	cardsPerPage = 60
	// The longer sides of previews, in pixels.
	smallPreview = 400
	largePreview = 1000
)

// card is a picture at its place in the exhibit.
type card struct {
	exhibit.Entry
	Number   int // from 1
	Last     bool
	Warnings []error
}

func cards(items []exhibit.Entry) []card {
	all := make([]card, len(items))
	for i, item := range items {
		all[i] = card{Entry: item, Number: i + 1, Last: i == len(items)-1}
	}
	return all
}

// Title is what staff know the picture by.
func (c card) Title() string { return cmp.Or(c.Captions[""].Title, path.Base(c.Name)) }

// Link is the address of the picture's page, or of an action on it.
func (c card) Link(action string) string { return link(c.Name, action) }

func link(name, action string) string {
	return path.Join("/picture", action) + "?" + url.Values{"name": {name}}.Encode()
}

// place is the address in the list of one of the card's controls, so that a keyboard carries on from there.
func (c card) place(control string) string {
	return fmt.Sprintf("/?page=%d#%s-%d", (c.Number-1)/cardsPerPage+1, control, c.Number)
}

func (s *Server) card(name string) (c card, of int, _ error) {
	all := cards(s.service.Pictures())
	if i := slices.IndexFunc(all, func(c card) bool { return c.Name == name }); i >= 0 {
		return all[i], len(all), nil
	}
	return card{}, 0, refusal{http.StatusNotFound, "That picture is no longer in the exhibit."}
}

type picturesPage struct {
	Cards        []card
	Total, Shown int
	Page         int
	Pages        []int
	Problems     []staff.Problem
	Notes        []phrase.Phrase
	Results      []result
}

func (s *Server) picturesPage(number int) picturesPage {
	status := s.service.Status()
	p := picturesPage{Total: len(status.Pictures), Shown: status.Playable, Problems: status.ProblemsWith(staff.TopicFolder), Notes: status.Notes}
	for chunk := range slices.Chunk(cards(status.Pictures), cardsPerPage) {
		n := len(p.Pages) + 1
		p.Pages = append(p.Pages, n)
		if n <= max(1, number) {
			p.Page, p.Cards = n, chunk
		}
	}
	for i, c := range p.Cards {
		p.Cards[i].Warnings = s.service.Warnings(c.Entry)
	}
	return p
}

func (s *Server) showPictures(x *exchange) error {
	number, _ := strconv.Atoi(x.FormValue("page"))
	return x.show("pictures", s.picturesPage(number))
}

// preview sends a whole picture; the page crops it.
func (s *Server) preview(x *exchange) error {
	side := smallPreview
	if x.Form.Has("large") {
		side = largePreview
	}
	picture, err := s.service.Preview(x.Context(), exhibit.View{Key: x.FormValue("key"), Crop: exhibit.Whole, Within: true, Size: image.Pt(side, side)})
	if err != nil {
		return refusal{http.StatusNotFound, phrase.Language{}.Sentence(err)}
	}
	x.w.Header().Set("Cache-Control", "private, max-age=86400") // the key changes with the pixels
	return x.sendJPEG(picture)
}

func (s *Server) hidePicture(x *exchange) error {
	c, _, err := s.card(x.FormValue("name"))
	if err != nil {
		return err
	}
	hidden, now := x.FormValue("hidden") == "true", "on show"
	if hidden {
		now = "hidden from visitors"
	}
	err = s.service.SetHidden(x.Context(), c.Name, hidden)
	return x.finish(c.place("hide"), notice{Text: fmt.Sprintf("“%s” is %s.", c.Title(), now)}, err)
}

// movePicture takes "earlier", "later" or a place's number.
func (s *Server) movePicture(x *exchange) error {
	c, total, err := s.card(x.FormValue("name"))
	if err != nil {
		return err
	}
	control := x.FormValue("to")
	switch control {
	case "earlier":
		err = s.service.MoveBy(x.Context(), c.Name, -1)
	case "later":
		err = s.service.MoveBy(x.Context(), c.Name, 1)
	default:
		number, bad := strconv.Atoi(control)
		if bad != nil {
			return refusal{http.StatusBadRequest, fmt.Sprintf("A place is a number from 1 to %d.", total)}
		}
		err = s.service.Move(x.Context(), c.Name, max(1, number)-1)
		control = "picture"
	}
	if err == nil {
		c, total, err = s.card(c.Name)
	}
	if c.Number == 1 || c.Last {
		control = "picture" // the button just used is now disabled
	}
	return x.finish(c.place(control), notice{Text: fmt.Sprintf("“%s” is now number %d of %d.", c.Title(), c.Number, total)}, err)
}

func (s *Server) deletePicture(x *exchange) error {
	c, _, err := s.card(x.FormValue("name"))
	if err != nil {
		return err
	}
	tickets, err := s.service.Delete(x.Context(), c.Name)
	ticket := strings.Join(tickets, "")
	undo := "/picture/undelete?" + url.Values{"ticket": {ticket}}.Encode()
	return x.finish("/", notice{Text: fmt.Sprintf("“%s” is deleted.", c.Title()), Undo: undo}, err)
}

func (s *Server) undeletePicture(x *exchange) error {
	_, err := s.service.Undelete(x.Context(), x.FormValue("ticket"))
	return x.finish("/", notice{Text: "The picture is back."}, err)
}
