package staff

import (
	"cmp"
	"context"
	"io"
	"path"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Duplicate is the error for a picture that the exhibit has already.
type Duplicate struct { //nolint:errname // it is an outcome that staff are shown, more than a failure
	// Name is that of the file with the same bytes.
	Name string
}

func (d *Duplicate) Error() string { return d.Phrase().String() }

// Phrase implements phrase.Phraser.
func (d *Duplicate) Phrase() phrase.Phrase { return phrase.New("it is already here, as %s", d.Name) }

// Duplicates says what becomes of an upload that has the same bytes as a picture of the exhibit.
type Duplicates uint8

// With SkipDuplicates, the error for one is a *Duplicate.
const (
	SkipDuplicates Duplicates = iota
	KeepDuplicates
)

// AddPicture stores one picture, if it really decodes, and returns the name that it got. It never overwrites
// one. A recording goes to the picture that it is named after. The error reads well after the file's name.
func (e *Exhibit) AddPicture(ctx context.Context, name string, r io.Reader, duplicates Duplicates) (stored string, err error) {
	if folder.IsRecording(name) {
		return e.storeRecording(ctx, name, r, e.folder.RecordingFor)
	}
	// Receiving and decoding are slow, and change nothing, so they hold up no other change.
	upload, err := e.folder.Receive(ctx, name, r)
	if err != nil {
		return "", err
	}
	defer upload.Discard()
	checkNew := func() error {
		if twin := e.folder.Twin(upload); twin != "" && duplicates == SkipDuplicates {
			return &Duplicate{Name: twin}
		}
		return nil
	}
	if err := checkNew(); err != nil {
		return "", err
	}
	decoded, err := e.library.Decode(ctx, upload.Path())
	if err != nil {
		return "", cmp.Or(upload.Check(), err)
	}
	err = e.change(ctx, func() error {
		e.folder.Read() // a file may have been copied in a moment ago
		if err := checkNew(); err != nil {
			return err
		}
		stored, err = e.folder.Add(upload, decoded.CacheAs)
		return err
	})
	return stored, err
}

// CheckUpload refuses a file that is too large for its kind or for the card, before it is sent. With no name it is a zip.
func (e *Exhibit) CheckUpload(name string, size int64) error {
	limit := int64(exhibit.MaxFileBytes)
	switch {
	case name == "" || strings.EqualFold(path.Ext(name), ".zip"):
		return e.NeedRoom(2 * size) // for what it holds too
	case sheet.CanRead(name):
		return cmp.Or(sheet.CheckSize(name, size), e.NeedRoom(size))
	case folder.IsRecording(name):
		limit = MaxRecording
	case settings.IsFontFile(name):
		limit = MaxFont
	}
	if size > limit {
		return files.TooLarge(limit)
	}
	return e.NeedRoom(size)
}
