package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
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
		{pattern: "POST /language", handle: chooseLanguage, public: true},
		{pattern: "POST /sign-out", handle: s.signOut},

		{pattern: "GET /{$}", handle: s.showPictures},
		{pattern: "POST /pictures", handle: s.addPictures, upload: true},
		{pattern: "GET /pictures/list", handle: s.showList},
		{pattern: "POST /pictures/change", handle: s.changePictures},
		{pattern: "POST /pictures/hand-back", handle: s.handBackAll},
		{pattern: "GET /uploads", handle: showUploads},
		{pattern: "POST /uploads", handle: expectUploads},
		{pattern: "POST /uploads/clear", handle: clearUploads},
		{pattern: "GET /preview", handle: s.preview},

		{pattern: "GET /picture", handle: s.showPicture},
		{pattern: "POST /picture", handle: s.savePicture},
		{pattern: "GET /picture/frame", handle: s.showFrame},
		{pattern: "GET /picture/detail", handle: s.showDetail},
		{pattern: "POST /picture/detail", handle: s.saveDetail},
		{pattern: "POST /picture/detail/delete", handle: s.deleteDetail},
		{pattern: "GET /picture/recordings", handle: s.showRecordings},
		{pattern: "POST /picture/recordings", handle: s.addRecording, upload: true},
		{pattern: "GET /picture/recording", handle: s.downloadRecording},
		{pattern: "POST /picture/recording/delete", handle: s.removeRecording},
		{pattern: "POST /picture/move", handle: s.movePicture},
		{pattern: "POST /picture/undelete", handle: s.undeletePictures},

		{pattern: "GET /deleted", handle: s.showTrash},
		{pattern: "GET /deleted/preview", handle: s.trashPreview},
		{pattern: "POST /deleted/empty", handle: s.emptyTrash},

		{pattern: "GET /look", handle: s.showLook},
		{pattern: "POST /look", handle: s.saveLook, upload: true},
		{pattern: "GET /look/theme.css", handle: sendTheme},
		{pattern: "GET /look/logo.png", handle: s.sendLogo},
		{pattern: "GET /look/font", handle: s.sendFont},
		{pattern: "GET /settings", handle: s.showSettings},
		{pattern: "POST /settings", handle: s.saveSettings},

		{pattern: "GET /more", handle: showMore},
		{pattern: "GET /status", handle: s.showStatus},
		{pattern: "GET /screen", handle: s.showScreen},
		{pattern: "GET /screen.jpg", handle: s.screenshot},
		{pattern: "GET /plays", handle: s.showPlays},
		{pattern: "GET /plays.csv", handle: s.downloadPlays},

		{pattern: "GET /backup", handle: s.showBackup},
		{pattern: "GET /exhibit.zip", handle: s.downloadExhibit},
		{pattern: "POST /restore", handle: s.restore, upload: true},
		{pattern: "GET " + undoPath, handle: s.showUndo},
		{pattern: "POST " + undoPath, handle: s.undoImport},
		{pattern: "POST /restore/redo", handle: s.redoImport},
		{pattern: "POST /restore/discard", handle: s.discardUndo},
		{pattern: "GET /fresh", handle: s.showFresh},
		{pattern: "POST /fresh", handle: s.startFresh},

		{pattern: "/", handle: func(*exchange) error { return errNoPage }},
	}
}

// Pictures may be data, for the screenshot, or a blob, for a logo that has been chosen and not sent.
const contentPolicy = "default-src 'none'; img-src 'self' data: blob:; style-src 'self'; font-src 'self'; script-src 'self'; " +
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
				err = once(x, route.handle)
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
	errSignedOut = refusal{http.StatusUnauthorized, phrase.New("You are no longer signed in, so that was not saved. Sign in, and try again.")}
	errNoPage    = refusal{http.StatusNotFound, phrase.New("There is no such page.")}
	errBadForm   = refusal{http.StatusBadRequest, phrase.New("The form did not arrive whole. Send it again.")}
)

// admit is every check that comes before a route's own work.
func (s *Server) admit(x *exchange, route route) error {
	switch {
	case !s.guard.allow(httpd.Client(x.RemoteAddr), x.session != nil):
		time.Sleep(floodDelay)
		x.w.Header().Set("Retry-After", "10")
		return refusal{http.StatusTooManyRequests, phrase.New("That was too many requests at once. Try again in a moment.")}
	case sameOrigin.Check(x.Request) != nil:
		return refusal{http.StatusForbidden, phrase.New("That request came from another site, so nothing was changed.")}
	case x.session == nil && !route.public:
		return errSignedOut
	}
	if x.session != nil && s.onUse != nil {
		s.onUse()
	}
	limit := int64(maxForm)
	if route.public {
		limit = maxSignIn
	} else if route.upload {
		limit = maxUpload
	}
	if x.ContentLength > limit {
		return tooLarge(limit)
	}
	x.Body = http.MaxBytesReader(x.w.ResponseWriter, x.Body, limit)
	if route.upload {
		x.Body = &pacedBody{ReadCloser: x.Body, pace: pace{setDeadline: http.NewResponseController(x.w.ResponseWriter).SetReadDeadline}}
		return nil
	}
	switch err := x.ParseForm(); {
	case errors.As(err, new(*http.MaxBytesError)):
		return tooLarge(limit)
	case err != nil:
		return errBadForm
	}
	return nil
}

func tooLarge(limit int64) refusal {
	return refusal{http.StatusRequestEntityTooLarge, phrase.New("That is too much to send at once. The limit is %s.", humanize.Bytes(uint64(limit)))}
}

// acquire waits for a semaphore, but only for so long.
func acquire(x *exchange, limit *semaphore.Weighted) (release func(), _ error) {
	ctx, cancel := context.WithTimeout(x.Context(), httpd.Timeout)
	defer cancel()
	if limit.Acquire(ctx, 1) != nil {
		return nil, refusal{http.StatusServiceUnavailable, phrase.New("The kiosk is busy with someone else's request. Try again in a moment.")}
	}
	return func() { limit.Release(1) }, nil
}
