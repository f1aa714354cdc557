package staff

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/sound/voice"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// MaxRecording is the most bytes that an uploaded recording may have.
const MaxRecording = 200 << 20

// RecordingKinds lists the extensions that a recording may have.
func RecordingKinds() string { return strings.Join(folder.RecordingExtensions, ", ") }

// SetRecording stores a picture's recording in a language, if it really plays. Any other goes to the trash.
// The error reads well after the file's name.
func (e *Exhibit) SetRecording(ctx context.Context, picture, language, name string, r io.Reader) error {
	tag, err := visitor.CanonicalTag(language)
	if err != nil {
		return phrase.Errorf("its language is not known")
	}
	_, err = e.storeRecording(ctx, name, r, func(folder.Upload) (string, string, error) { return picture, tag, nil })
	return err
}

func (e *Exhibit) storeRecording(ctx context.Context, name string, r io.Reader, owner func(folder.Upload) (picture, tag string, err error)) (stored string, err error) {
	if !folder.IsRecording(name) {
		return "", phrase.Errorf("a recording must be one of these: %s", RecordingKinds())
	}
	upload, err := e.folder.Receive(ctx, name, io.LimitReader(r, MaxRecording+1))
	if err != nil {
		return "", err
	}
	defer upload.Discard()
	if info, err := os.Stat(upload.Path()); err == nil && info.Size() > MaxRecording {
		return "", files.TooLarge(MaxRecording)
	}
	if err := voice.CheckRecording(ctx, upload.Path()); err != nil {
		return "", cmp.Or(upload.Check(), err)
	}
	err = e.change(ctx, func() error {
		picture, tag, err := owner(upload)
		if err == nil {
			stored, err = e.folder.SetRecording(picture, tag, upload)
		}
		return err
	})
	if err == nil {
		e.service.Machine.NoteRecording(filepath.Join(files.Resolve(e.folder.Dir()), stored), nil)
	}
	return stored, err
}

// RemoveRecording removes a picture's recording in a language, to the trash.
func (e *Exhibit) RemoveRecording(ctx context.Context, picture, tag string) error {
	return e.change(ctx, func() error { return e.folder.RemoveRecording(picture, tag) })
}

// OpenRecording opens a picture's recording in a language.
func (e *Exhibit) OpenRecording(picture exhibit.Picture, tag string) (io.ReadSeekCloser, error) {
	file, _, err := files.OpenRegular(picture.Recordings[tag])
	return file, err
}
