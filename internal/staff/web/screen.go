package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"html/template"
	"image"
	"net/http"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

type screenPage struct {
	// Picture is in the page itself, so that the page can say why there is none.
	Picture template.URL
	Err     error
	// IsClosed is set outside the opening hours.
	IsClosed bool
}

func showScreen(x *exchange) error {
	var file bytes.Buffer
	picture, err := x.readScreen()
	if err == nil {
		err = encodeJPEG(&file, picture)
	}
	clock, hours := x.service.Machine.Clock(), x.server.service.Settings().Hours
	return x.show("screen", screenPage{
		Picture: template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), Err: err, IsClosed: clock.Known && !hours.OpenAt(clock.Now),
	})
}

func screenshot(x *exchange) error {
	picture, err := x.readScreen()
	if err != nil {
		return err
	}
	return x.sendJPEG(picture)
}

func (x *exchange) readScreen() (image.Image, error) {
	release, err := acquire(x, x.server.screenshots)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(floodDelay, release) // reading the screen takes the frame loop's time
	ctx, cancel := context.WithTimeout(x.Context(), 10*time.Second)
	defer cancel()
	picture, err := x.server.takeScreenshot(ctx)
	if err != nil {
		return nil, refusal{http.StatusServiceUnavailable, phrase.New("The screen cannot be shown here: %v", err)}
	}
	return picture, nil
}
