package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"image"
	"image/jpeg"
	"io"
	"io/fs"
	"math"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/phrase"
)

//go:embed pages static
var embedded embed.FS

// pages are parsed when the first is wanted, which on most days is never.
var pages = sync.OnceValue(func() map[string]*template.Template {
	layout := template.Must(template.New("layout.html").Funcs(template.FuncMap{"sentence": phrase.Language{}.Sentence, "word": word}).ParseFS(embedded, "pages/layout.html"))
	names, _ := fs.Glob(embedded, "pages/*.html")
	parsed := map[string]*template.Template{}
	for _, name := range names {
		parsed[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(layout.Clone()).ParseFS(embedded, name))
	}
	return parsed
})

// exchange is a request and the means to answer it.
type exchange struct {
	*http.Request
	w       *pacedWriter
	session *session // nil unless signed in
	server  *Server
}

// notice says, at the top of the next page, what came of a change.
type notice struct {
	Text   string
	Failed bool
	// Undo is where a form is sent to take the change back.
	Undo string
}

// refusal is an error with a status of its own, worded for staff.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

func (s *Server) newExchange(w http.ResponseWriter, r *http.Request) *exchange {
	// A copy, since net/http looks at the original's body to decide how to finish.
	x := &exchange{Request: r.WithContext(r.Context()), server: s}
	x.w = &pacedWriter{ResponseWriter: w, pace: pace{setDeadline: http.NewResponseController(w).SetWriteDeadline}}
	if cookie, err := r.Cookie(cookieName); err == nil {
		x.session = s.sessions.find(cookie.Value)
	}
	return x
}

// frame is what the layout is given.
type frame struct {
	Page                   any
	Name, Exhibit, Version string
	SignedIn               bool
	MinutesLeft            int // of an invitation
	Notice                 *notice
}

func (x *exchange) show(name string, page any) error {
	return x.render(http.StatusOK, name, page, nil)
}

// showAgain returns a form as it was filled in, with why it was not accepted.
func (x *exchange) showAgain(name string, page any, why error) error {
	return x.render(http.StatusUnprocessableEntity, name, page, &notice{Text: "Nothing was saved. " + phrase.Language{}.Sentence(why), Failed: true})
}

func (x *exchange) render(status int, name string, page any, n *notice) error {
	f := frame{Page: page, Name: name, Notice: n}
	if s := x.session; s != nil {
		f.SignedIn = true
		f.Exhibit = x.server.service.Settings().Look.Title
		f.Version = x.server.version
		if s.invited {
			f.MinutesLeft = int(math.Ceil(time.Until(s.ends).Minutes()))
		}
		if n == nil && status == http.StatusOK {
			f.Notice = s.notice.Swap(nil)
		}
	}
	var html bytes.Buffer
	if err := pages()[name].Execute(&html, f); err != nil {
		return err
	}
	x.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	x.w.WriteHeader(status)
	_, err := html.WriteTo(x.w)
	return err
}

func (x *exchange) redirect(to string) error {
	http.Redirect(x.w, x.Request, to, http.StatusSeeOther)
	return nil
}

// finish ends a change by going to a page that says how it went, so that reloading does not repeat it.
func (x *exchange) finish(to string, done notice, err error) error {
	if err != nil {
		done = notice{Text: "Nothing was changed. " + phrase.Language{}.Sentence(err), Failed: true}
	}
	x.session.notice.Store(&done)
	return x.redirect(to)
}

// scripted reports whether the request is from upload.js, which wants results rather than a page.
func (x *exchange) scripted() bool { return x.Header.Get("Accept") == "application/json" }

func (x *exchange) sendJSON(status int, v any) error {
	x.w.Header().Set("Content-Type", "application/json")
	x.w.WriteHeader(status)
	return json.NewEncoder(x.w).Encode(v)
}

func (x *exchange) sendJPEG(picture image.Image) error {
	x.w.Header().Set("Content-Type", "image/jpeg")
	return jpeg.Encode(x.w, picture, &jpeg.Options{Quality: 85})
}

func (x *exchange) sendFile(name, kind string, write func(io.Writer) error) error {
	x.w.Header().Set("Content-Type", kind)
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return write(x.w)
}

func (x *exchange) fail(err error) {
	if x.w.started {
		panic(http.ErrAbortHandler) // so that half a download does not pass for a whole one
	}
	x.w.Header().Del("Content-Disposition")
	r, expected := errors.AsType[refusal](err)
	if !expected {
		r = refusal{http.StatusInternalServerError, phrase.Language{}.Sentence(err)}
		if x.Context().Err() == nil {
			x.server.log.Warn("the staff page failed", "route", x.Pattern, "reason", err)
		}
	}
	switch {
	case x.scripted():
		_ = x.sendJSON(r.status, []result{{Text: r.text, Failed: true}})
	case r == errSignedOut && x.Method == http.MethodGet:
		_ = x.redirect("/sign-in")
	default:
		_ = x.render(r.status, "problem", r.text, nil)
	}
}

func static(x *exchange) error {
	switch file := x.PathValue("file"); file {
	case "serif.ttf":
		x.w.Header().Set("Cache-Control", "max-age=2592000")
		http.ServeFileFS(x.w, x.Request, assets.Files, "fonts/NotoSerif-Regular.ttf")
	default:
		x.w.Header().Set("Cache-Control", "max-age=600")
		http.ServeFileFS(x.w, x.Request, embedded, "static/"+file)
	}
	return nil
}

// words are for the names in settings that are not what the kiosk's screen, or a person, would say.
var words = map[string]string{
	"place": "Jigsaw", "normal": "Medium", "game": "Games", "level": "Levels", "size": "Boards",
	"idle_seconds": "Idle time, in seconds", "turn_seconds": "Length of a turn, in seconds", "": "Play", "hours": "Opening hours",
}

func word(name string) string {
	if word, ok := words[name]; ok {
		return word
	}
	return phrase.Capitalise(strings.ReplaceAll(name, "_", " "))
}
