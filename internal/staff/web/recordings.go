package web

import (
	"cmp"
	"io"
	"maps"
	"mime/multipart"
	"net/url"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type recordingsPage struct {
	subject
	Stored    []recording
	Languages []recording
	Kinds     string
	// Chosen is the language that was sent with a file that was refused, and Err is why.
	Chosen string
	Err    error
}

// recording is one that a picture has, or might have.
type recording struct {
	Tag            string
	Language       phrase.Phrase
	File, Download string
}

func (s *Server) recordingsPage(picture subject) recordingsPage {
	p := recordingsPage{subject: picture, Kinds: staff.RecordingKinds()}
	offered := s.service.Settings().Languages
	for _, tag := range offered {
		p.Languages = append(p.Languages, recording{Tag: tag, Language: s.languageName(tag)})
	}
	for _, tag := range slices.Sorted(maps.Keys(picture.Recordings)) {
		p.Stored = append(p.Stored, recording{
			Tag: tag, Language: s.languageName(cmp.Or(tag, offered[0])), File: filepath.Base(picture.Recordings[tag]),
			Download: picture.Link("recording") + "&" + url.Values{"language": {tag}}.Encode(),
		})
	}
	return p
}

func (s *Server) showRecordings(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	return x.show("recordings", s.recordingsPage(picture))
}

func (s *Server) addRecording(x *exchange) error {
	picture, err := s.subjectOf(x.URL.Query())
	if err != nil {
		return err
	}
	refused := phrase.Errorf("no file was chosen")
	err = s.receive(x, func(file *multipart.Part) {
		refused = s.service.Exhibit.SetRecording(x.Context(), picture.Name, x.PostForm.Get("language"), file.FileName(), file)
	})
	if err != nil || refused == nil {
		return x.finish(picture.Link("recordings"), notice{Text: phrase.New("Saved.")}, err)
	}
	p := s.recordingsPage(picture)
	p.Chosen, p.Err = x.PostForm.Get("language"), refused
	return x.showAgain("recordings", p, refusedNotice(nil))
}

func (s *Server) downloadRecording(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	tag := x.Form.Get("language")
	if picture.Recordings[tag] == "" {
		return errNoPage
	}
	return x.sendFile(filepath.Base(picture.Recordings[tag]), "application/octet-stream", func(w io.Writer) error {
		return s.service.Exhibit.CopyRecording(w, picture.Picture, tag)
	})
}

func (s *Server) removeRecording(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	err = s.service.Exhibit.RemoveRecording(x.Context(), picture.Name, x.Form.Get("language"))
	return x.finish(picture.Link("recordings"), notice{Text: phrase.New("The recording is deleted.")}, err)
}
