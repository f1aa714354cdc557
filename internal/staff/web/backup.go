package web

import (
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

type backupPage struct {
	Pictures         int
	CanUndo, CanRedo bool
	// Edited counts the pictures that staff have edited.
	Edited        int
	OrderIsEdited bool
	// LeftOut is what a download would lack, and Err why there can be none.
	LeftOut []error
	Err     error
}

func (s *Server) backupPage(x *exchange) backupPage {
	p := backupPage{Pictures: len(s.service.Exhibit.Pictures()), CanUndo: s.service.Exhibit.CanUndoImport(), CanRedo: s.service.Exhibit.CanRedoImport()}
	p.Edited, p.OrderIsEdited = s.service.Exhibit.Edited()
	p.LeftOut, p.Err = s.service.Exhibit.CheckBackup(x.Context())
	return p
}

func (s *Server) showBackup(x *exchange) error { return x.show("backup", s.backupPage(x)) }

// dated puts the date in a download's name, if it is known.
func (s *Server) dated(name, extension string) string {
	if clock := s.service.Machine.Clock(); clock.Known {
		name += "-" + clock.Now.Format(time.DateOnly)
	}
	return name + extension
}

func (s *Server) downloadExhibit(x *exchange) error {
	release, err := acquire(x, s.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(s.dated("exhibit", ".zip"), "application/zip", func(w io.Writer) error {
		return s.service.Exhibit.Backup(x.Context(), w)
	})
}

func importModeIn(form url.Values) exhibit.ImportMode {
	switch {
	case form.Get("mode") == "replace":
		return exhibit.Replace
	case slices.Contains(form["settings"], "true"):
		return exhibit.AddWithSettings
	}
	return exhibit.Add
}

func (s *Server) restore(x *exchange) error {
	var (
		contents exhibit.Contents
		chosen   bool
		failure  error
	)
	err := s.receive(x, func(file *multipart.Part) {
		if !chosen {
			chosen = true
			contents, failure = s.service.Exhibit.Restore(x.Context(), file, importModeIn(x.PostForm))
		}
	})
	switch {
	case !chosen:
		return cmp.Or[error](err, errNoFile)
	case failure != nil:
		return refusal{http.StatusUnprocessableEntity, phrase.New("Nothing was changed. %s", x.language.Sentence(failure))}
	}
	done := notice{Text: phrase.Count(contents.Pictures, "Restored, with %d picture.", "Restored, with %d pictures."), Review: undoPath}
	x.session.uploads.clear()
	if x.scripted() {
		x.session.notice.Store(&done)
		return x.sendJSON(http.StatusOK, []resultJSON{{Text: x.language.Text(done.Text)}})
	}
	return x.finish("/", done, nil)
}

func (s *Server) showFresh(x *exchange) error { return x.show("fresh", s.backupPage(x)) }

func (s *Server) startFresh(x *exchange) error {
	if err := s.service.Exhibit.StartFresh(x.Context()); err != nil {
		return x.finish("/fresh", notice{}, err)
	}
	x.session.uploads.clear()
	return x.finish("/", notice{Text: phrase.New("The exhibit is cleared, and ready for the next one."), Review: undoPath}, nil)
}
