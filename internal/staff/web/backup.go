package web

import (
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// undoPath takes back the last import.
const undoPath = "/restore/undo"

type backupPage struct {
	IsOnShow bool
	// Before is the name of the exhibit that Undo would go back to, or "".
	Before string
	// Edited counts the pictures that staff have edited.
	Edited        int
	OrderIsEdited bool
	// LeftOut is what a download would lack, and Err why there can be none.
	LeftOut []error
	Err     error
}

func showBackup(x *exchange) error {
	before, _ := x.service.Exhibit.Before()
	p := backupPage{IsOnShow: x.service.IsOnShow(), Before: before.Name}
	p.Edited, p.OrderIsEdited = x.service.Exhibit.Edited()
	p.LeftOut, p.Err = x.service.Exhibit.CheckExport(x.Context())
	return x.show("backup", p)
}

// dated puts the date in a download's name, if it is known.
func (x *exchange) dated(name, extension string) string {
	if today := x.service.Machine.Today(); today != "" {
		name += "-" + string(today)
	}
	return name + extension
}

func (x *exchange) sendZip(name string, write func(context.Context, io.Writer) error) error {
	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(x.dated(name, ".zip"), "application/zip", func(w io.Writer) error { return write(x.Context(), w) })
}

func downloadExhibit(x *exchange) error {
	here, _ := x.exhibits()
	return x.sendZip(staff.FileName(here.Name), x.service.Exhibit.Export)
}

func downloadKiosk(x *exchange) error { return x.sendZip("kiosk", x.service.Exhibits.Backup) }

// checkRoom lets the page ask before it sends a file, since a browser reads no answer until it has.
func checkRoom(x *exchange) error {
	size, _ := strconv.ParseInt(x.FormValue("bytes"), 10, 48)
	if err := x.checkUpload(x.FormValue("name"), size); err != nil {
		return err
	}
	return x.sendJSON(http.StatusOK, []resultJSON{{}})
}

func (x *exchange) checkUpload(name string, size int64) error {
	if err := x.service.Exhibit.CheckUpload(name, size); err != nil {
		return x.unchanged(http.StatusUnprocessableEntity, err)
	}
	return nil
}

// restore acts once it has the whole form, since a script may send the fields after the file.
func restore(x *exchange) error {
	if err := x.checkUpload("", x.ContentLength); err != nil {
		return err
	}
	receive := func(file upload) (staff.Archive, error) {
		return x.service.Exhibit.ReceiveZip(x.Context(), file)
	}
	archive, err := receiveOne(x, receive, func(archive staff.Archive) { _ = archive.Close() })
	if err != nil {
		return err
	}
	defer archive.Close()
	if x.PostForm.Get("mode") == "kiosk" {
		return x.restoreKiosk(archive)
	}
	request, err := importRequest(x.PostForm)
	if err != nil {
		return x.unchanged(http.StatusUnprocessableEntity, err)
	}
	if x.asksForReview() {
		return x.goToReview(x.service.Exhibit.Offer(x.Context(), archive, request))
	}
	return x.finishUnseen(x.service.Exhibit.Import(x.Context(), archive, request))
}

func (x *exchange) restoreKiosk(backup fs.FS) error {
	restored, err := x.service.Exhibits.Restore(x.Context(), backup, staff.ImportRequest{})
	if err != nil {
		return x.unchanged(http.StatusUnprocessableEntity, err)
	}
	x.exhibit = ""
	x.session.uploads.clear()
	return x.succeed("/", noticeOf(restored.Sentences()))
}

func importRequest(form url.Values) (staff.ImportRequest, error) {
	request := staff.ImportRequest{Name: form.Get("name")}
	switch mode := form.Get("mode"); {
	case mode == "replace":
		request.Mode = exhibit.Replace
	case mode == "new":
		request.Mode = exhibit.New
	case mode != "merge" && mode != "":
		return request, phrase.Errorf("%q is not one of %s", suggest.Clip(mode), "merge, replace, new, kiosk")
	case slices.Contains(form["settings"], "true"):
		request.Mode = exhibit.AddWithSettings
	}
	return request, nil
}

// noticeOf passes over the sentences that are zero.
func noticeOf(sentences []phrase.Phrase) notice {
	return notice{Text: sentences[0], Details: slices.DeleteFunc(sentences[1:], phrase.Phrase.IsZero)}
}

func undoImport(x *exchange) error {
	wasOnShow := x.service.IsOnShow()
	err := x.service.Exhibit.Undo(x.Context())
	if wasOnShow {
		x.exhibit = ""
	}
	x.session.uploads.clear()
	said := []phrase.Phrase{phrase.New("The exhibit is as it was before. What it had since is saved under Exhibits."), x.service.Exhibit.StillHidden()}
	return x.finish("/", noticeOf(said), err)
}

func startFresh(x *exchange) error {
	if err := x.service.Exhibits.StartFresh(x.Context()); err != nil {
		return x.finish("/backup", notice{}, err)
	}
	x.exhibit = ""
	x.session.uploads.clear()
	return x.finish("/", notice{Text: phrase.New("The kiosk is ready for the next exhibit. The last one is saved under Exhibits."), Undo: undoPath}, nil)
}
