package web

import (
	"cmp"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/dustin/go-humanize/english"

	"puzzlekiosk/internal/pictures"
)

func (s *Server) showBackup(x *exchange) error {
	return x.show("backup", struct{ CanUndo bool }{s.kiosk.Pictures.CanUndo()})
}

// dated puts the date in a download's name, if it is known.
func (s *Server) dated(name, extension string) string {
	if now, known := s.kiosk.Now(); known {
		name += "-" + now.Format(time.DateOnly)
	}
	return name + extension
}

func (s *Server) downloadExhibit(x *exchange) error {
	release, err := occupy(x, s.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(s.dated("exhibit", ".zip"), "application/zip", func(w io.Writer) error {
		return s.kiosk.Pictures.ExportZip(x.Context(), w, s.kiosk.Settings.Current().ExhibitTOML())
	})
}

// restore needs the form's mode before its file, which is the order that the page has them in.
func (s *Server) restore(x *exchange) error {
	var (
		mode     = pictures.Merge
		contents pictures.Contents
		chosen   bool
		failure  error
	)
	err := s.receive(x, func(part *multipart.Part) {
		if part.FormName() == "mode" {
			if text, _ := io.ReadAll(io.LimitReader(part, 16)); string(text) == "replace" {
				mode = pictures.Replace
			}
		} else if part.FileName() != "" && !chosen {
			chosen = true
			contents, failure = s.kiosk.Pictures.ImportZip(x.Context(), part, mode)
		}
	})
	switch {
	case !chosen:
		return cmp.Or[error](err, refusal{http.StatusBadRequest, "No file was chosen."})
	case failure != nil:
		return refusal{http.StatusUnprocessableEntity, "Nothing was changed. " + sentence(failure)}
	}
	s.kiosk.Settings.Reload()
	done := notice{Text: fmt.Sprintf("Restored, with %s.", english.Plural(contents.Pictures, "picture", "")), Undo: "/restore/undo"}
	if x.scripted() {
		x.session.notice.Store(&done)
		return x.sendJSON(http.StatusOK, []result{{Text: done.Text}})
	}
	return x.finish("/", done, nil)
}

func (s *Server) undoRestore(x *exchange) error {
	err := s.kiosk.Pictures.Undo()
	s.kiosk.Settings.Reload()
	return x.finish("/", notice{Text: "The exhibit is as it was before."}, err)
}
