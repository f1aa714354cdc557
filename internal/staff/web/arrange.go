package web

import (
	"net/http"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// movePicture takes "earlier", "later" or a place's number.
func movePicture(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	control := x.FormValue("to")
	switch control {
	case "earlier":
		err = x.service.Exhibit.MoveBy(x.Context(), picture.Name, -1)
	case "later":
		err = x.service.Exhibit.MoveBy(x.Context(), picture.Name, 1)
	default:
		place, bad := strconv.Atoi(control)
		if bad != nil {
			return refusal{http.StatusBadRequest, phrase.New("A place is a number from 1 to %d.", picture.Total)}
		}
		err = x.service.Exhibit.Move(x.Context(), picture.Name, max(1, place)-1)
		control = "picture"
	}
	if err == nil {
		picture, err = x.subjectOf(x.Form)
	}
	if picture.Place == 1 || picture.Place == picture.Total {
		control = "picture" // the button just used is now disabled
	}
	following := x.positionOf(position{Query: picture.At.Query}, picture.Name)
	return x.finish(x.listLink(following, control), notice{Text: phrase.New("“%s” is now number %d of %d.", picture.Title(), picture.Place, picture.Total)}, err)
}

// changePictures hides, shows, deletes or puts first one picture, or those that were ticked.
func changePictures(x *exchange) error {
	pictures := x.stillThere(x.Form["name"], exhibit.FileID(x.Form.Get(versionField)))
	var names []string
	for _, picture := range pictures {
		names = append(names, picture.Name)
	}
	at := x.positionOf(positionIn(x.Form), names...)
	if len(names) == 0 {
		return x.finish(x.listLink(at, "picture"), notice{}, errNoPicture)
	}
	title := titleOf(pictures[0])
	outcome := func(ofOne, ofSeveral phrase.Phrase) notice {
		if len(names) == 1 {
			return notice{Text: ofOne}
		}
		return notice{Text: ofSeveral}
	}

	switch x.FormValue("action") {
	case "hide":
		done := outcome(phrase.New("“%s” is hidden from visitors.", title), phrase.Count(len(names), "%d picture is hidden from visitors.", "%d pictures are hidden from visitors."))
		err := x.service.Exhibit.SetHidden(x.Context(), true, names...)
		return x.finish(x.listLink(at, "hide"), done, err)
	case "show":
		done := outcome(phrase.New("“%s” is no longer hidden.", title), phrase.Count(len(names), "%d picture is no longer hidden.", "%d pictures are no longer hidden."))
		err := x.service.Exhibit.SetHidden(x.Context(), false, names...)
		return x.finish(x.listLink(at, "hide"), done, err)
	case "first":
		done := outcome(phrase.New("“%s” is now the first.", title), phrase.Count(len(names), "%d picture is now first.", "%d pictures are now first."))
		return x.finish(x.listLink(position{Query: at.Query}, "picture"), done, x.service.Exhibit.MoveFirst(x.Context(), names...))
	case "delete":
		tickets, err := x.service.Exhibit.Delete(x.Context(), names...)
		done := outcome(phrase.New("“%s” is deleted.", title), phrase.Count(len(tickets), "%d picture is deleted.", "%d pictures are deleted."))
		done.Undo = undeleteLink(at, tickets)
		return x.finish(x.listLink(at, "picture"), done, err)
	}
	return errBadForm
}

// stillThere passes over the pictures that someone has deleted since they were ticked, so that the count is true.
func (x *exchange) stillThere(names []string, file exhibit.FileID) (present []exhibit.Entry) {
	for _, entry := range x.service.Exhibit.Pictures() {
		if slices.Contains(names, entry.Name) && (file == "" || file == entry.File) {
			present = append(present, entry)
		}
	}
	return present
}

func handBackAll(x *exchange) error {
	err := x.service.Exhibit.HandBackAll(x.Context())
	return x.finish("/", notice{Text: phrase.New("The sheets decide every caption, crop and place again.")}, err)
}
