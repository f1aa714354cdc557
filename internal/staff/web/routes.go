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

		{pattern: "GET /{$}", handle: showPictures},
		{pattern: "POST /pictures", handle: addPictures, upload: true},
		{pattern: "GET /pictures/list", handle: showList},
		{pattern: "POST /pictures/change", handle: changePictures},
		{pattern: "POST /pictures/hand-back", handle: handBackAll},
		{pattern: "GET /uploads", handle: showUploads},
		{pattern: "POST /uploads", handle: expectUploads},
		{pattern: "POST /uploads/clear", handle: clearUploads},
		{pattern: "GET /preview", handle: preview},

		{pattern: "GET /picture", handle: showPicture},
		{pattern: "POST /picture", handle: savePicture},
		{pattern: "GET /picture/frame", handle: showFrame},
		{pattern: "GET /picture/detail", handle: showDetail},
		{pattern: "POST /picture/detail", handle: saveDetail},
		{pattern: "POST /picture/detail/delete", handle: deleteDetail},
		{pattern: "GET /picture/recordings", handle: showRecordings},
		{pattern: "POST /picture/recordings", handle: addRecording, upload: true},
		{pattern: "GET /picture/recording", handle: downloadRecording},
		{pattern: "POST /picture/recording/delete", handle: removeRecording},
		{pattern: "POST /picture/move", handle: movePicture},
		{pattern: "POST /picture/undelete", handle: undeletePictures},

		{pattern: "GET /deleted", handle: showTrash},
		{pattern: "GET /deleted/preview", handle: trashPreview},
		{pattern: "POST /deleted/empty", handle: emptyTrash},

		{pattern: "GET /look", handle: showLook},
		{pattern: "POST /look", handle: saveLook, upload: true},

		{pattern: "GET /try", handle: showTry},
		{pattern: "GET /try/program/{file}", handle: sendProgram},
		{pattern: "GET /try/{file...}", handle: sendSiteFile},
		{pattern: "GET /site.zip", handle: downloadSite},
		{pattern: "GET /settings", handle: showSettings},
		{pattern: "POST /settings", handle: saveSettings},

		{pattern: "GET /more", handle: showMore},
		{pattern: "GET /status", handle: showStatus},
		{pattern: "POST /status/clear", handle: clearProblems},
		{pattern: "GET /screen", handle: showScreen},
		{pattern: "GET /screen.jpg", handle: screenshot},
		{pattern: "GET /report", handle: showReport},
		{pattern: "GET /report.css", handle: sendReportStyle},
		{pattern: "GET /plays.csv", handle: downloadPlays},

		{pattern: "POST /clock", handle: setClock},

		{pattern: "GET /exhibits", handle: showExhibits},
		{pattern: "POST /exhibits/show", handle: putOnShow},
		{pattern: "POST /exhibits/new", handle: addExhibit},
		{pattern: "POST /exhibits/copy", handle: copyExhibit},
		{pattern: "POST /exhibits/rename", handle: renameExhibit},
		{pattern: "POST /exhibits/dates", handle: saveDates},
		{pattern: "GET /exhibits/delete", handle: askToDelete},
		{pattern: "POST /exhibits/delete", handle: deleteExhibit},

		{pattern: "GET /captions", handle: showCaptions},
		{pattern: "GET /captions.csv", handle: downloadCSV},
		{pattern: "GET /captions.xlsx", handle: downloadWorkbook},
		{pattern: "POST /captions", handle: receiveCaptions, upload: true},
		{pattern: "POST /captions/review", handle: reviewOwnSheets},
		{pattern: "GET /review", handle: showReview},
		{pattern: "POST /review", handle: answerReview},

		{pattern: "GET /backup", handle: showBackup},
		{pattern: "GET /exhibit.zip", handle: downloadExhibit},
		{pattern: "GET /kiosk.zip", handle: downloadKiosk},
		{pattern: "GET /room", handle: checkRoom},
		{pattern: "POST /restore", handle: restore, upload: true},
		{pattern: "POST " + undoPath, handle: undoImport},
		{pattern: "POST /fresh", handle: startFresh},
		{pattern: "/", handle: func(*exchange) error { return errNoPage }},
	}
}

// A picture may be data, for the screenshot. The blobs and WebAssembly are for Try it.
const contentPolicy = "default-src 'none'; img-src 'self' data:; media-src 'self' blob:; style-src 'self'; font-src 'self'; script-src 'self' 'wasm-unsafe-eval'; " +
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
				err = route.serve(x)
			}
			if err != nil {
				x.fail(err)
			}
		})
	}
	top := http.NewServeMux()
	top.Handle(exhibitPrefix+"{exhibit}/", withinExhibit(mux))
	top.Handle("/", mux)
	return top
}

func (r route) serve(x *exchange) error {
	if r.public {
		return r.handle(x)
	}
	leave, err := x.enter()
	if err != nil {
		return err
	}
	defer leave()
	return once(x, r.handle)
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
