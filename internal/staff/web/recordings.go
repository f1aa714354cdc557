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

func (x *exchange) recordingsPage(picture subject) recordingsPage {
	p := recordingsPage{subject: picture, Kinds: staff.RecordingKinds()}
	offered := x.service.Settings().Languages
	for _, tag := range offered {
		p.Languages = append(p.Languages, recording{Tag: tag, Language: x.languageName(tag)})
	}
	for _, tag := range slices.Sorted(maps.Keys(picture.Recordings)) {
		p.Stored = append(p.Stored, recording{
			Tag: tag, Language: x.languageName(cmp.Or(tag, offered[0])), File: filepath.Base(picture.Recordings[tag]),
			Download: picture.Link("recording") + "&" + url.Values{"language": {tag}}.Encode(),
		})
	}
	return p
}

func showRecordings(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	return x.show("recordings", x.recordingsPage(picture))
}

func addRecording(x *exchange) error {
	picture, err := x.subjectOf(x.URL.Query())
	if err != nil {
		return err
	}
	refused := phrase.Errorf("no file was chosen")
	err = x.receive(func(file *multipart.Part) {
		refused = x.service.Exhibit.SetRecording(x.Context(), picture.Name, x.PostForm.Get("language"), file.FileName(), file)
	})
	if err != nil || refused == nil {
		return x.finish(picture.Link("recordings"), notice{Text: phrase.New("Saved.")}, err)
	}
	p := x.recordingsPage(picture)
	p.Chosen, p.Err = x.PostForm.Get("language"), refused
	return x.showAgain("recordings", p, refusedNotice(nil))
}

func downloadRecording(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	tag := x.Form.Get("language")
	if picture.Recordings[tag] == "" {
		return errNoPage
	}
	return x.sendFile(filepath.Base(picture.Recordings[tag]), "application/octet-stream", func(w io.Writer) error {
		return x.service.Exhibit.CopyRecording(w, picture.Picture, tag)
	})
}

func removeRecording(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	err = x.service.Exhibit.RemoveRecording(x.Context(), picture.Name, x.Form.Get("language"))
	return x.finish(picture.Link("recordings"), notice{Text: phrase.New("The recording is deleted.")}, err)
}
