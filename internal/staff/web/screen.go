package web

import (
	"context"
	"net/http"
	"time"

	"puzzlekiosk/internal/phrase"
)

func showScreen(x *exchange) error { return x.show("screen", nil) }

func (s *Server) screenshot(x *exchange) error {
	release, err := acquire(x, s.screenshots)
	if err != nil {
		return err
	}
	defer time.AfterFunc(floodDelay, release) // reading the screen takes the frame loop's time
	ctx, cancel := context.WithTimeout(x.Context(), 10*time.Second)
	defer cancel()
	picture, err := s.takeScreenshot(ctx)
	if err != nil {
		return refusal{http.StatusServiceUnavailable, "The screen cannot be read. " + phrase.Language{}.Sentence(err)}
	}
	return x.sendJPEG(picture)
}
