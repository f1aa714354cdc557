package web

import (
	"context"
	"net/http"
	"time"
)

func showScreen(x *exchange) error { return x.show("screen", nil) }

func (s *Server) screenshot(x *exchange) error {
	release, err := occupy(x, s.screenshots)
	if err != nil {
		return err
	}
	defer time.AfterFunc(breather, release) // reading the screen takes the frame loop's time
	ctx, cancel := context.WithTimeout(x.Context(), 10*time.Second)
	defer cancel()
	picture, err := s.kiosk.Screenshot(ctx)
	if err != nil {
		return refusal{http.StatusServiceUnavailable, "The screen cannot be read. " + sentence(err)}
	}
	return x.sendJPEG(picture)
}
