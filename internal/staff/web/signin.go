package web

import (
	"math"
	"net/http"
	"net/url"
	"strconv"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/internal/words/phrase"
)

const sessionCookie = "kiosk_session"

type signInPage struct {
	HasPassword, Invited bool
	Problem              phrase.Phrase
	// Next is the page to go on to.
	Next string
}

func (s *Server) askToSignIn(x *exchange, status int, problem phrase.Phrase, next string) error {
	x.session = nil // the page is the same for everyone
	return x.render(status, "sign-in", signInPage{HasPassword: s.service.Access.HasPassword(), Problem: problem, Next: next}, nil)
}

func (s *Server) showSignIn(x *exchange) error {
	if x.session != nil {
		return x.redirect(localAddress(x.FormValue("next")))
	}
	return s.askToSignIn(x, http.StatusOK, phrase.Phrase{}, x.FormValue("next"))
}

// signInLink leads on to an address.
func signInLink(next string) string {
	if next == "/" {
		return "/sign-in"
	}
	return "/sign-in?" + url.Values{"next": {next}}.Encode()
}

func (s *Server) signIn(x *exchange) error {
	next := x.PostFormValue("next")
	passwordHash := s.service.Access.PasswordHash() // first, in case it changes during the check
	switch right, wait := s.guard.check(httpd.Client(x.RemoteAddr), x.PostFormValue("password")); {
	case wait > 0:
		seconds := int(math.Ceil(wait.Seconds()))
		x.w.Header().Set("Retry-After", strconv.Itoa(seconds))
		return s.askToSignIn(x, http.StatusTooManyRequests, phrase.New("Too many wrong passwords. Try again in %d s.", seconds), next)
	case !right:
		return s.askToSignIn(x, http.StatusUnauthorized, phrase.New("That is not the password."), next)
	}
	return s.welcome(x, s.sessions.start(passwordHash), "password")
}

var usedInvitation = phrase.New("That code has been used, or is too old. Show a new one on the kiosk’s staff screen.")

// showInvitation only offers a button, because cameras and chat apps fetch a link before anyone opens it.
func (s *Server) showInvitation(x *exchange) error {
	switch {
	case s.sessions.isInvitation(x.PathValue("token")):
		x.session = nil
		return x.show("sign-in", signInPage{Invited: true})
	case x.session != nil:
		return x.redirect("/")
	}
	return s.askToSignIn(x, http.StatusGone, usedInvitation, "")
}

func (s *Server) acceptInvitation(x *exchange) error {
	if session := s.sessions.accept(x.PathValue("token")); session != nil {
		return s.welcome(x, session, "invitation")
	}
	return s.showInvitation(x)
}

func (s *Server) welcome(x *exchange, session *session, by string) error {
	s.log.Info("signed in to the staff page", "from", httpd.Client(x.RemoteAddr), "by", by)
	x.setCookie(sessionCookie, session.token, 0)
	return x.redirect(localAddress(x.PostFormValue("next")))
}

func (s *Server) signOut(x *exchange) error {
	s.sessions.end(x.session)
	x.setCookie(sessionCookie, "", -1)
	return x.redirect("/sign-in")
}
