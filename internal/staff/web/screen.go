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
}

func showScreen(x *exchange) error {
	var file bytes.Buffer
	picture, err := x.readScreen()
	if err == nil {
		err = encodeJPEG(&file, picture)
	}
	return x.show("screen", screenPage{template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err})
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
