package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/internal/staff"
)

// The largest bodies. A form has room for long captions in many languages.
const (
	maxSignIn = 4e3
	maxForm   = 1e6
	maxUpload = staff.MaxBackup
)

type route struct {
	pattern string
	handle  func(*exchange) error
	// public routes need no sign-in, so they show nothing of the exhibit.
	public bool
	// upload routes read their own body, which may be large.
	upload bool
}

func (s *Server) routes() []route {
	return []route{
		{pattern: "GET /static/{file}", handle: static, public: true},
		{pattern: "GET /sign-in", handle: s.showSignIn, public: true},
		{pattern: "POST /sign-in", handle: s.signIn, public: true},
		{pattern: "GET /invitation/{token}", handle: s.showInvitation, public: true},
		{pattern: "POST /invitation/{token}", handle: s.acceptInvitation, public: true},
		{pattern: "POST /sign-out", handle: s.signOut},

		{pattern: "GET /{$}", handle: s.showPictures},
		{pattern: "POST /pictures", handle: s.addPictures, upload: true},
		{pattern: "GET /preview", handle: s.preview},
		{pattern: "GET /picture", handle: s.showPicture},
		{pattern: "POST /picture", handle: s.savePicture},
		{pattern: "POST /picture/hide", handle: s.hidePicture},
		{pattern: "POST /picture/move", handle: s.movePicture},
		{pattern: "POST /picture/delete", handle: s.deletePicture},
		{pattern: "POST /picture/undelete", handle: s.undeletePicture},

		{pattern: "GET /settings", handle: s.showSettings},
		{pattern: "POST /settings", handle: s.saveSettings},
		{pattern: "GET /screen", handle: showScreen},
		{pattern: "GET /screen.jpg", handle: s.screenshot},
		{pattern: "GET /plays", handle: s.showPlays},
		{pattern: "GET /plays.csv", handle: s.downloadPlays},
		{pattern: "GET /backup", handle: s.showBackup},
		{pattern: "GET /exhibit.zip", handle: s.downloadExhibit},
		{pattern: "POST /restore", handle: s.restore, upload: true},
		{pattern: "POST /restore/undo", handle: s.undoRestore},

		{pattern: "/", handle: func(*exchange) error { return refusal{http.StatusNotFound, "There is no such page."} }},
	}
}

const contentPolicy = "default-src 'none'; img-src 'self'; style-src 'self'; font-src 'self'; script-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) {
			h := w.Header()
			h.Set("Content-Security-Policy", contentPolicy)
			h.Set("X-Content-Type-Options", "nosniff")
			h.Set("Cross-Origin-Resource-Policy", "same-origin")
			h.Set("Referrer-Policy", "same-origin") // with none at all, a form's Origin would be "null"
			h.Set("Cache-Control", "no-store")
			x := s.newExchange(w, r)
			err := s.admit(x, route)
			if err == nil {
				err = route.handle(x)
			}
			if err != nil {
				x.fail(err)
			}
		})
	}
	return mux
}

// floodDelay holds up each refused request. A client has only so many connections, so a flood then leaves the game its processor.
const floodDelay = 250 * time.Millisecond

var (
	sameOrigin   = http.NewCrossOriginProtection()
	errSignedOut = refusal{http.StatusUnauthorized, "You are not signed in, so nothing was changed."}
)

// admit is every check that comes before a route's own work.
func (s *Server) admit(x *exchange, route route) error {
	switch {
	case !s.guard.allow(httpd.Client(x.RemoteAddr), x.session != nil):
		time.Sleep(floodDelay)
		x.w.Header().Set("Retry-After", "10")
		return refusal{http.StatusTooManyRequests, "That was too many requests at once. Try again in a moment."}
	case sameOrigin.Check(x.Request) != nil:
		return refusal{http.StatusForbidden, "That request came from another site, so nothing was changed."}
	case x.session == nil && !route.public:
		return errSignedOut
	}
	limit := int64(maxForm)
	if route.public {
		limit = maxSignIn
	} else if route.upload {
		limit = maxUpload
	}
	tooLarge := refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("That is too much to send at once. The limit is %s.", humanize.Bytes(uint64(limit)))}
	if x.ContentLength > limit {
		return tooLarge
	}
	x.Body = http.MaxBytesReader(x.w.ResponseWriter, x.Body, limit)
	if route.upload {
		x.Body = &pacedBody{ReadCloser: x.Body, pace: pace{setDeadline: http.NewResponseController(x.w.ResponseWriter).SetReadDeadline}}
		return nil
	}
	switch err := x.ParseForm(); {
	case errors.As(err, new(*http.MaxBytesError)):
		return tooLarge
	case err != nil:
		return refusal{http.StatusBadRequest, "The form did not arrive whole. Send it again."}
	}
	return nil
}

// acquire waits for a semaphore, but only for so long.
func acquire(x *exchange, limit *semaphore.Weighted) (release func(), _ error) {
	ctx, cancel := context.WithTimeout(x.Context(), httpd.Timeout)
	defer cancel()
	if limit.Acquire(ctx, 1) != nil {
		return nil, refusal{http.StatusServiceUnavailable, "The kiosk is busy with someone else's request. Try again in a moment."}
	}
	return func() { limit.Release(1) }, nil
}
