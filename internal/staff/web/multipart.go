package web

import (
	"cmp"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

const (
	// maxFiles is how many one request may carry. The script sends one at a time.
	maxFiles = 500
	// maxField is in bytes. A form with files has only short texts.
	maxField = 8000
)

var errNoFile = refusal{http.StatusBadRequest, phrase.New("No file was chosen.")}

// upload is a file that is arriving.
type upload struct {
	*multipart.Part
	name string
}

// unescapeName undoes what a browser does to a file's name.
var unescapeName = strings.NewReplacer("%22", `"`, "%0D", "\r", "%0A", "\n")

// receive hands over each file of a form as it arrives, so that none is held in memory. The other fields go in
// x.PostForm as they arrive, so one that says what to do with a file must come before it, as it does in the pages.
func (x *exchange) receive(take func(file upload)) error {
	parts, err := x.MultipartReader()
	if err != nil {
		return refusal{http.StatusBadRequest, phrase.New("That was not a form with files.")}
	}
	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	x.PostForm = url.Values{}
	for count := 0; ; count++ {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a wrapped EOF is a form that was cut short
			return nil
		case err != nil:
			return errCutShort
		case count == maxFiles:
			return refusal{http.StatusRequestEntityTooLarge, phrase.New("Only %d files can be sent at once.", maxFiles)}
		case part.FileName() != "":
			take(upload{part, unescapeName.Replace(part.FileName())})
			continue
		}
		text, err := io.ReadAll(io.LimitReader(part, maxField+1))
		switch {
		case err != nil:
			return errCutShort
		case len(text) > maxField:
			return tooLarge(maxField)
		}
		x.PostForm.Add(part.FormName(), string(text))
	}
}

var errCutShort = refusal{http.StatusBadRequest, phrase.New("The upload was cut short.")}

// receiveOne reads a whole form, and takes its first file. It discards that if the rest does not arrive.
func receiveOne[T any](x *exchange, take func(upload) (T, error), discard func(T)) (taken T, _ error) {
	var isTaken bool
	var failure error
	err := x.receive(func(file upload) {
		if !isTaken {
			isTaken = true
			taken, failure = take(file)
		}
	})
	switch {
	case !isTaken:
		return taken, cmp.Or[error](err, errNoFile)
	case failure != nil:
		return taken, x.unchanged(http.StatusUnprocessableEntity, failure)
	case err != nil:
		discard(taken)
	}
	return taken, err
}
