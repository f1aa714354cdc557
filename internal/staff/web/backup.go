package web

import (
	"cmp"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"

	"github.com/dustin/go-humanize/english"
)

func (s *Server) showBackup(x *exchange) error {
	return x.show("backup", struct{ CanUndo bool }{s.service.CanUndoImport()})
}

// dated puts the date in a download's name, if it is known.
func (s *Server) dated(name, extension string) string {
	if clock := s.service.Clock(); clock.Known {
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
		return s.service.Backup(x.Context(), w)
	})
}

// restore needs the form's mode before its file, which is the order that the page has them in.
func (s *Server) restore(x *exchange) error {
	var (
		mode     = exhibit.Merge
		contents exhibit.Contents
		chosen   bool
		failure  error
	)
	err := s.receive(x, func(part *multipart.Part) {
		if part.FormName() == "mode" {
			if text, _ := io.ReadAll(io.LimitReader(part, 16)); string(text) == "replace" {
				mode = exhibit.Replace
			}
		} else if part.FileName() != "" && !chosen {
			chosen = true
			contents, failure = s.service.Restore(x.Context(), part, mode)
		}
	})
	switch {
	case !chosen:
		return cmp.Or[error](err, refusal{http.StatusBadRequest, "No file was chosen."})
	case failure != nil:
		return refusal{http.StatusUnprocessableEntity, "Nothing was changed. " + phrase.Language{}.Sentence(failure)}
	}
	done := notice{Text: fmt.Sprintf("Restored, with %s.", english.Plural(contents.Pictures, "picture", "")), Undo: "/restore/undo"}
	if x.scripted() {
		x.session.notice.Store(&done)
		return x.sendJSON(http.StatusOK, []result{{Text: done.Text}})
	}
	return x.finish("/", done, nil)
}

func (s *Server) undoRestore(x *exchange) error {
	err := s.service.UndoImport(x.Context(), "")
	return x.finish("/", notice{Text: "The exhibit is as it was before."}, err)
}
