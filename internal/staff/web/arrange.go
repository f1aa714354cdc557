package web

import (
	"net/http"
	"slices"
	"strconv"

	"puzzlekiosk/internal/words/phrase"
)

func (s *Server) hidePicture(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	hidden := x.FormValue("hidden") == "true"
	done := phrase.New("“%s” is no longer hidden.", picture.Title())
	if hidden {
		done = phrase.New("“%s” is hidden from visitors.", picture.Title())
	}
	err = s.service.SetHidden(x.Context(), picture.Name, hidden)
	return x.finish(s.listLink(picture.At, "hide"), notice{Text: done}, err)
}

// movePicture takes "earlier", "later" or a place's number.
func (s *Server) movePicture(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	control := x.FormValue("to")
	switch control {
	case "earlier":
		err = s.service.MoveBy(x.Context(), picture.Name, -1)
	case "later":
		err = s.service.MoveBy(x.Context(), picture.Name, 1)
	default:
		place, bad := strconv.Atoi(control)
		if bad != nil {
			return refusal{http.StatusBadRequest, phrase.New("A place is a number from 1 to %d.", picture.Total)}
		}
		err = s.service.Move(x.Context(), picture.Name, max(1, place)-1)
		control = "picture"
	}
	if err == nil {
		picture, err = s.subjectOf(x.Form)
	}
	if picture.Place == 1 || picture.Place == picture.Total {
		control = "picture" // the button just used is now disabled
	}
	following := s.positionOf(position{Query: picture.At.Query}, picture.Name)
	return x.finish(s.listLink(following, control), notice{Text: phrase.New("“%s” is now number %d of %d.", picture.Title(), picture.Place, picture.Total)}, err)
}

func (s *Server) deletePicture(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	tickets, err := s.service.Delete(x.Context(), picture.Name)
	done := notice{Text: phrase.New("“%s” is deleted.", picture.Title()), Undo: undeleteLink(picture.At, tickets), Saved: []string{pictureLink(picture.Name)}}
	return x.finish(s.listLink(picture.At, "picture"), done, err)
}

// changePictures hides, shows or deletes the pictures that were ticked.
func (s *Server) changePictures(x *exchange) error {
	names := s.stillThere(x.PostForm["name"])
	at := s.positionOf(positionIn(x.Form), names...)
	var done notice
	var err error
	switch action := x.PostFormValue("action"); {
	case len(names) == 0:
		err = errNoPicture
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
		for _, name := range names {
			done.Saved = append(done.Saved, pictureLink(name))
		}
	default:
		return errBadForm
	}
	return x.finish(s.listLink(at, "picture"), done, err)
}

// stillThere passes over the pictures that someone has deleted since they were ticked, so that the count is true.
func (s *Server) stillThere(names []string) (present []string) {
	for _, entry := range s.service.Pictures() {
		if slices.Contains(names, entry.Name) {
			present = append(present, entry.Name)
		}
	}
	return present
}
