package web

import (
	"net/http"
	"strconv"

	"puzzlekiosk/internal/phrase"
)

func (s *Server) hidePicture(x *exchange) error {
	c, err := s.card(x.Form)
	if err != nil {
		return err
	}
	hidden := x.FormValue("hidden") == "true"
	done := phrase.New("“%s” is no longer hidden.", c.Title())
	if hidden {
		done = phrase.New("“%s” is hidden from visitors.", c.Title())
	}
	err = s.service.SetHidden(x.Context(), c.Name, hidden)
	return x.finish(s.listLink(c.At, "hide"), notice{Text: done}, err)
}

// movePicture takes "earlier", "later" or a place's number.
func (s *Server) movePicture(x *exchange) error {
	c, err := s.card(x.Form)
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
		place, bad := strconv.Atoi(control)
		if bad != nil {
			return refusal{http.StatusBadRequest, phrase.New("A place is a number from 1 to %d.", c.Total)}
		}
		err = s.service.Move(x.Context(), c.Name, max(1, place)-1)
		control = "picture"
	}
	if err == nil {
		c, err = s.card(x.Form)
	}
	if c.Place == 1 || c.Place == c.Total {
		control = "picture" // the button just used is now disabled
	}
	following := s.positionOf(position{Query: c.At.Query}, c.Name)
	return x.finish(s.listLink(following, control), notice{Text: phrase.New("“%s” is now number %d of %d.", c.Title(), c.Place, c.Total)}, err)
}

func (s *Server) deletePicture(x *exchange) error {
	c, err := s.card(x.Form)
	if err != nil {
		return err
	}
	tickets, err := s.service.Delete(x.Context(), c.Name)
	done := notice{Text: phrase.New("“%s” is deleted.", c.Title()), Undo: undeleteLink(c.At, tickets), Saved: draftName(c.Name)}
	return x.finish(s.listLink(c.At, "picture"), done, err)
}

// changePictures hides, shows or deletes the pictures that were ticked.
func (s *Server) changePictures(x *exchange) error {
	names := x.PostForm["name"]
	at := s.positionOf(positionIn(x.Form), names...)
	var done notice
	var err error
	switch action := x.PostFormValue("action"); {
	case len(names) == 0:
		err = phrase.Errorf("no picture was ticked")
	case action == "hide":
		err = s.service.SetAllHidden(x.Context(), names, true)
		done.Text = phrase.Count(len(names), "%d picture is hidden from visitors.", "%d pictures are hidden from visitors.")
	case action == "show":
		err = s.service.SetAllHidden(x.Context(), names, false)
		done.Text = phrase.Count(len(names), "%d picture is no longer hidden.", "%d pictures are no longer hidden.")
	case action == "delete":
		var tickets []string
		tickets, err = s.service.Delete(x.Context(), names...)
		done.Text = phrase.Count(len(tickets), "%d picture is deleted.", "%d pictures are deleted.")
		done.Undo = undeleteLink(at, tickets)
	default:
		return errBadForm
	}
	return x.finish(s.listLink(at, "picture"), done, err)
}
