package web

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

type trashPage struct {
	exhibit.Trash
	Shown []exhibit.Deleted
	Pager pager
	Free  int64
	// Exhibit is the name of the one that they come back to, if there are others.
	Exhibit string
}

func trashLink(page int) string { return "/deleted?page=" + strconv.Itoa(page) }

func showTrash(x *exchange) error {
	p := trashPage{
		Trash: x.service.Exhibit.Trash(), Free: int64(x.service.Overview().Machine.Free),
	}
	if here, _ := x.exhibits(); len(x.service.Exhibits.List()) > 1 {
		p.Exhibit = here.Name
	}
	p.Shown, _, p.Pager = paginate(p.Pictures, x.Form, trashLink)
	return x.show("deleted", p)
}

func trashPreview(x *exchange) error {
	preview, err := x.service.Exhibit.TrashPreview(x.FormValue("ticket"))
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
func undeletePictures(x *exchange) error {
	title := ""
	for _, deleted := range x.service.Exhibit.Trash().Pictures {
		if deleted.Ticket == x.FormValue("ticket") && !deleted.IsRecording {
			title = deleted.Title
		}
	}
	names, err := x.service.Exhibit.Undelete(x.Context(), x.Form["ticket"]...)
	to := x.listLink(x.positionOf(positionIn(x.Form), names...), "picture")
	if page, notNumber := strconv.Atoi(x.FormValue("page")); notNumber == nil {
		to = trashLink(page)
	}
	done := notice{Text: phrase.Count(len(names), "%d picture is back.", "%d pictures are back.")}
	if len(names) == 1 {
		done.Text = phrase.New("“%s” is back.", cmp.Or(title, names[0]))
	}
	return x.finish(to, done, err)
}

// emptyTrash removes only the pictures that the page listed, and not any that a colleague has deleted since.
func emptyTrash(x *exchange) error {
	tickets := strings.Fields(strings.Join(x.PostForm["ticket"], " ")) // a form may have only so many fields
	if len(tickets) == 0 {
		return errBadForm
	}
	err := x.service.Exhibit.EmptyTrash(x.Context(), tickets...)
	return x.finish("/deleted", notice{Text: phrase.Count(len(tickets), "%d file is removed for good.", "%d files are removed for good.")}, err)
}
