package web

import (
	"encoding/json"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"math"
	"mime"
	"net/http"
	"strings"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// exchange is a request and the means to answer it.
type exchange struct {
	*http.Request
	w        *pacedWriter
	session  *session // nil unless signed in
	server   *Server
	language phrase.Language
	// exhibit is the one in the address, or "". service is that exhibit's.
	exhibit staff.ExhibitID
	service *staff.Service
	// finished is set once a change has been made, and answered.
	finished *outcome
}

// notice says, at the top of the next page, what came of a change.
type notice struct {
	Text phrase.Phrase
	// Details are a sentence each.
	Details []phrase.Phrase
	Failed  bool
	// Undo is where a form is sent to take the change back.
	Undo string
	// Saved is the token of the form that has been, whose draft is no longer needed.
	Saved string
}

// outcome is how a change is answered.
type outcome struct {
	address string
	notice  notice
}

// refusal is an error with a status of its own, worded for staff.
type refusal struct {
	status int
	text   phrase.Phrase
}

func (r refusal) Error() string         { return r.text.String() }
func (r refusal) Phrase() phrase.Phrase { return r.text }

func (s *Server) newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	// A copy, since net/http looks at the original's body to decide how to finish.
	x := &exchange{Request: r.WithContext(r.Context()), server: s, language: s.languageOf(r)}
	x.w = &pacedWriter{ResponseWriter: w, pace: pace{setDeadline: http.NewResponseController(w).SetWriteDeadline}}
	x.service = s.service
	x.exhibit, _ = r.Context().Value(exhibitKey{}).(staff.ExhibitID)
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		x.session = s.sessions.find(cookie.Value)
	}
	return x
}

// frame is what the layout is given.
type frame struct {
	Page          any
	Name, Version string
	// Exhibit is the one that the page is about.
	Exhibit, OnShow staff.ExhibitEntry
	// Zones is empty unless the kiosk does not know the time.
	Zones       []string
	SignedIn    bool
	MinutesLeft int // of an invitation
	Notice      *notice
	// Refused is set if the page is a form that has come back.
	Refused   bool
	Language  string
	Languages []option
}

func (x *exchange) show(name string, page any) error {
	var waiting *notice
	if x.session != nil {
		waiting = x.session.notice.Swap(nil)
	}
	return x.render(http.StatusOK, name, page, waiting)
}

func (x *exchange) render(status int, name string, page any, n *notice) error {
	f := frame{Page: page, Name: name, Notice: n, Language: x.language.Tag(), Refused: status >= http.StatusBadRequest}
	f.Languages = x.server.staffLanguages(f.Language)
	if s := x.session; s != nil {
		f.SignedIn = true
		f.Exhibit, f.OnShow = x.exhibits()
		if !x.service.Machine.Clock().Known {
			f.Zones = x.service.Machine.Zones()
		}
		f.Version = x.server.version
		if s.invited {
			f.MinutesLeft = int(math.Ceil(time.Until(s.ends).Minutes()))
		}
	}
	return x.execute(status, name, "layout.html", f)
}

// showPart sends one template of a page, for a script to put in place.
func (x *exchange) showPart(page, part string, data any) error {
	return x.execute(http.StatusOK, page, part, data)
}

func (x *exchange) execute(status int, page, part string, data any) error {
	var html strings.Builder
	if err := pages[x.language.Tag()]()[page].ExecuteTemplate(&html, part, data); err != nil {
		return err
	}
	x.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	x.w.WriteHeader(status)
	var here staff.ExhibitEntry
	if x.session != nil {
		here, _ = x.exhibits()
	}
	_, err := linksIn(here.ID).WriteString(x.w, html.String())
	return err
}

func (x *exchange) redirect(to string) error {
	http.Redirect(x.w, x.Request, linkIn(x.exhibit, to), http.StatusSeeOther)
	return nil
}

// finish ends a change by going to a page that says how it went, so that reloading does not repeat it.
func (x *exchange) finish(to string, done notice, err error) error {
	if err != nil {
		return x.answer(outcome{to, notice{Text: phrase.New("Nothing was changed."), Details: []phrase.Phrase{phrase.Of(err)}, Failed: true}})
	}
	done.Saved = x.PostForm.Get(tokenField)
	if done.Undo != "" { // the notice may be shown in another exhibit
		done.Undo = linkIn(x.exhibit, done.Undo)
	}
	x.finished = &outcome{linkIn(x.exhibit, to), done}
	return x.answer(*x.finished)
}

// succeed is finish for a change that scripts are told about.
func (x *exchange) succeed(to string, done notice) error {
	if !x.scripted() {
		return x.finish(to, done, nil)
	}
	x.session.notice.Store(&done)
	sentences := []string{x.language.Text(done.Text)}
	for _, detail := range done.Details {
		sentences = append(sentences, x.language.Sentence(detail))
	}
	return x.sendJSON(http.StatusOK, []resultJSON{{Text: strings.Join(sentences, " "), Link: linkIn(x.exhibit, to)}})
}

// unchanged is the error for such a change.
func (x *exchange) unchanged(status int, why error) refusal {
	return refusal{status, phrase.New("Nothing was changed. %s", x.language.Sentence(why))}
}

func (x *exchange) answer(o outcome) error {
	x.session.notice.Store(&o.notice)
	return x.redirect(o.address)
}

// scripted reports whether the request is from a script, which wants results rather than a page.
func (x *exchange) scripted() bool { return x.Header.Get("Accept") == "application/json" }

func (x *exchange) sendJSON(status int, v any) error {
	x.w.Header().Set("Content-Type", "application/json")
	x.w.WriteHeader(status)
	return json.NewEncoder(x.w).Encode(v)
}

func encodeJPEG(w io.Writer, picture image.Image) error {
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 85})
}

func (x *exchange) sendJPEG(picture image.Image) error {
	x.w.Header().Set("Content-Type", "image/jpeg")
	return encodeJPEG(x.w, picture)
}

func (x *exchange) sendBytes(kind string, data []byte) error {
	x.w.Header().Set("Content-Type", kind)
	_, err := x.w.Write(data)
	return err
}

func (x *exchange) sendFile(name, kind string, write func(io.Writer) error) error {
	x.w.Header().Set("Content-Type", kind)
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return write(x.w)
}

func (x *exchange) setCookie(name, value string, maxAge int) {
	http.SetCookie(x.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, Secure: x.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

func (x *exchange) fail(err error) {
	if x.w.started {
		panic(http.ErrAbortHandler) // so that half a download does not pass for a whole one
	}
	x.w.Header().Del("Content-Disposition")
	r, expected := errors.AsType[refusal](err)
	if !expected {
		r = refusal{http.StatusInternalServerError, phrase.Of(err)}
		if x.Context().Err() == nil {
			x.server.log.Warn("the staff page failed", "route", x.Pattern, "reason", err)
		}
	}
	signedOut := r.status == errSignedOut.status
	switch {
	case x.scripted():
		_ = x.sendJSON(r.status, []resultJSON{{Text: x.language.Sentence(r), Failed: true}})
	case signedOut && x.Method == http.MethodGet:
		_ = x.redirect(signInLink(linkIn(x.exhibit, x.URL.RequestURI())))
	case signedOut:
		_ = x.server.askToSignIn(x, r.status, r.text, localAddress(x.Referer()))
	default:
		_ = x.render(r.status, "problem", r, nil)
	}
}
