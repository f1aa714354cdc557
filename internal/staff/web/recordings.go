package web

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type recordingsPage struct {
	subject
	Stored   []recording
	Language field
	Kinds    string
}

type recording struct {
	Tag            string
	Language       phrase.Phrase
	File, Download string
}

// recordingsPage suggests a language that has no recording yet, and says which would be replaced.
func (x *exchange) recordingsPage(picture subject, f *form) recordingsPage {
	p, current := recordingsPage{subject: picture, Kinds: staff.RecordingKinds()}, x.service.Settings()
	for _, tag := range slices.Sorted(maps.Keys(picture.Recordings)) {
		p.Stored = append(p.Stored, recording{
			Tag: tag, Language: x.service.NameOf(cmp.Or(tag, current.OwnLanguage())), File: filepath.Base(picture.Recordings[tag]),
			Download: picture.Link("recording") + "&" + url.Values{"language": {tag}}.Encode(),
		})
	}
	tags := current.CaptionLanguages()
	isFree := func(tag string) bool { return picture.Recordings.In(tag, current.OwnLanguage()) == "" }
	p.Language = f.field("language", tags[max(0, slices.IndexFunc(tags, isFree))], phrase.New("Language")).offer(tags, func(tag string) phrase.Phrase {
		if isFree(tag) {
			return x.service.NameOf(tag)
		}
		return phrase.New("%v, in place of the present one", x.service.NameOf(tag))
	})
	return p
}

func showRecordings(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	return x.show("recordings", x.recordingsPage(picture, &form{}))
}

func addRecording(x *exchange) error {
	picture, err := x.subjectOf(x.URL.Query())
	if err != nil {
		return err
	}
	refused := error(errNoFile)
	err = x.receive(func(file upload) {
		refused = x.service.Exhibit.SetRecording(x.Context(), picture.Name, x.PostForm.Get("language"), file.name, file)
	})
	switch err = cmp.Or(err, refused); {
	case err == nil:
		return x.succeed(picture.Link("recordings"), notice{Text: phrase.New("The recording is saved.")})
	case x.scripted():
		return x.unchanged(http.StatusUnprocessableEntity, err)
	}
	f := readForm(x.PostForm, readLabel("language"))
	f.refuse(err)
	return x.showRefused("recordings", x.recordingsPage(picture, f), f)
}

// downloadRecording serves ranges, without which a phone does not play it.
func downloadRecording(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	tag := x.Form.Get("language")
	file, err := x.service.Exhibit.OpenRecording(picture.Picture, tag)
	if err != nil {
		return errNoPage
	}
	defer file.Close()
	name := filepath.Base(picture.Recordings[tag])
	return x.sendFile(name, "audio/"+audioTypes[strings.ToLower(filepath.Ext(name))], func(io.Writer) error {
		http.ServeContent(x.w, x.Request, "", time.Time{}, file)
		return nil
	})
}

var audioTypes = map[string]string{".mp3": "mpeg", ".m4a": "mp4", ".ogg": "ogg", ".oga": "ogg", ".opus": "ogg", ".wav": "wav", ".aac": "aac", ".flac": "flac"}

func removeRecording(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	err = x.service.Exhibit.RemoveRecording(x.Context(), picture.Name, x.Form.Get("language"))
	return x.finish(picture.Link("recordings"), notice{Text: phrase.New("The recording is in Recently deleted.")}, err)
}
