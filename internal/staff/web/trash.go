package web

import (
	"net/http"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

type trashPage struct {
	exhibit.Trash
	Shown   []exhibit.Deleted
	Pager   pager
	Free    int64
	CanSwap bool // with the exhibit before or after an import, which takes room too
}

func trashLink(page int) string { return "/deleted?page=" + strconv.Itoa(page) }

func (s *Server) showTrash(x *exchange) error {
	p := trashPage{
		Trash: s.service.Exhibit.Trash(), Free: int64(s.service.Status().Machine.Free),
		CanSwap: s.service.Exhibit.CanUndoImport() || s.service.Exhibit.CanRedoImport(),
	}
	p.Shown, _, p.Pager = paginate(p.Pictures, x.Form, trashLink)
	return x.show("deleted", p)
}

func (s *Server) trashPreview(x *exchange) error {
	preview, err := s.service.Exhibit.TrashPreview(x.FormValue("ticket"))
	if err != nil {
		return refusal{http.StatusNotFound, phrase.Of(err)}
	}
	x.w.Header().Set("Cache-Control", keepPreview)
	return x.sendBytes("image/jpeg", preview)
}

func undeleteLink(at position, tickets []string) string {
	var pairs []string
	for _, ticket := range tickets {
		pairs = append(pairs, "ticket", ticket)
	}
	return at.link("/picture/undelete", pairs...)
}

// undeletePictures leads back to the list, or to the page of Recently deleted that the form names.
func (s *Server) undeletePictures(x *exchange) error {
	names, err := s.service.Exhibit.Undelete(x.Context(), x.Form["ticket"]...)
	to := s.listLink(s.positionOf(positionIn(x.Form), names...), "picture")
	if page, notNumber := strconv.Atoi(x.FormValue("page")); notNumber == nil {
		to = trashLink(page)
	}
	return x.finish(to, notice{Text: phrase.Count(len(names), "%d picture is back.", "%d pictures are back.")}, err)
}

// emptyTrash removes only the pictures that the page listed, and not any that a colleague has deleted since.
func (s *Server) emptyTrash(x *exchange) error {
	tickets := strings.Fields(strings.Join(x.PostForm["ticket"], " ")) // a form may have only so many fields
	if len(tickets) == 0 {
		return errBadForm
	}
	err := s.service.Exhibit.EmptyTrash(x.Context(), tickets...)
	return x.finish("/deleted", notice{Text: phrase.Count(len(tickets), "%d picture is removed for good.", "%d pictures are removed for good.")}, err)
}
