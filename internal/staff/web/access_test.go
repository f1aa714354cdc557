package web

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// request returns one that a route matches, aimed at the picture secret.png.
func (r route) request() (method, target string) {
	method, target, found := strings.Cut(r.pattern, " ")
	if !found {
		method, target = http.MethodGet, "/nowhere"
	}
	return method, strings.NewReplacer("{$}", "", "{file}", "style.css", "{file...}", "exhibit.json", "{token}", "GUESS").Replace(target) + "?name=secret.png&hidden=true"
}

func TestEveryRouteNeedsSignIn(t *testing.T) {
	curator := signedIn(t)
	must(t, curator.service.SetSettings(t.Context(), map[string]string{"look.title": "secret"}))
	curator.upload("/pictures", "", "secret.png", photo()).expect(200, "secret.png")
	token, _ := curator.sessions.invite()

	public := []string{"GET /static/{file}", "GET /sign-in", "POST /sign-in", "GET /invitation/{token}", "POST /invitation/{token}", "POST /language"}
	for i, route := range curator.routes() {
		for _, cookie := range []string{"", sessionCookie + "=", sessionCookie + "=GUESS", sessionCookie + "=" + token} {
			stranger := curator.another(fmt.Sprint("127.0.1.", i))
			stranger.cookie = cookie
			method, target := route.request()
			a := stranger.send(method, target, nil)
			refused := a.Code == http.StatusUnauthorized || a.Code == http.StatusSeeOther && strings.HasPrefix(a.Header().Get("Location"), "/sign-in")
			if !refused && !slices.Contains(public, route.pattern) {
				t.Errorf("%s answered %d with cookie %q", route.pattern, a.Code, cookie)
			}
			body := strings.ReplaceAll(a.Body.String(), url.QueryEscape(target), "") // which the stranger knew
			if stranger.cookie != cookie || strings.Contains(body, "secret") || strings.Contains(body, "1.2.3") {
				t.Errorf("%s gave something away: %q\n%s", route.pattern, stranger.cookie, body)
			}
			if a.Header().Get("Content-Security-Policy") != contentPolicy {
				t.Errorf("%s has no content policy", route.pattern)
			}
		}
	}
	curator.get("/").expect(200, "1 of 1 on show")
}

func TestOtherSitesAreRefused(t *testing.T) {
	r := signedIn(t)
	for _, route := range r.routes() {
		if method, target := route.request(); method != http.MethodGet {
			r.send(method, target, nil, "Sec-Fetch-Site", "same-site").expect(403)
			// Over plain HTTP, a browser sends only the origin.
			r.send(method, target, nil, "Origin", "http://example.com:81").expect(403)
		}
	}
	r.send(http.MethodPost, "/sign-out", nil, "Origin", "http://example.com").expect(303)
}

func TestAnInvitationWorksOnceForHalfAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		phone := newRig(t, "")
		token, _ := phone.sessions.invite()
		link, other := "/invitation/"+token, phone.another("127.0.0.2")
		other.get(link).expect(200, "Open the staff page") // a preview in a chat
		other.get("/").expect(303)

		time.Sleep(20 * time.Minute)
		phone.post(link).expect(303)
		other.post(link).expect(410, "has been used")
		phone.get("/").expect(200, "10 min left")

		token, _ = phone.sessions.invite()
		time.Sleep(10 * time.Minute)
		phone.get("/").expect(303)
		time.Sleep(20 * time.Minute)
		other.post("/invitation/" + token).expect(410)
	})
}

func TestPassword(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, "")
		r.post("/sign-in", "password", "").expect(401)
		r.kiosk.SetPassword(password)
		r.post("/sign-in", "password", "wrong").expect(401, "not the password")
		r.post("/sign-in", "password", "wrong").expect(401)
		r.post("/sign-in", "password", password).expect(429, "Try again in 5 s")
		r.another("127.0.0.2").post("/sign-in", "password", password).expect(303)
		time.Sleep(5 * time.Second)

		for why, end := range map[string]func(){
			"signing out":    func() { kept := r.cookie; r.post("/sign-out"); r.cookie = kept },
			"a new password": func() { r.kiosk.SetPassword(password) },
			"half a day":     func() { time.Sleep(sessionLife) },
			"many later sessions": func() {
				for range maxSessions {
					r.sessions.start("")
				}
			},
		} {
			if set := r.post("/sign-in", "password", password).Header().Get("Set-Cookie"); !strings.Contains(set, "HttpOnly; SameSite=Lax") {
				t.Errorf("the cookie is %q", set)
			}
			r.EndInvitation() // which is only for invitations
			r.get("/").expect(200)
			end()
			if r.get("/").Code != http.StatusSeeOther {
				t.Errorf("still signed in after %s", why)
			}
		}
	})
}

// The manual has curl send a file, which it does whole.
func TestAPasswordIsTakenAsAnEditorSavesIt(t *testing.T) {
	r := newRig(t, "")
	r.kiosk.SetPassword(password)
	for _, saved := range []string{password + "\n", password + "\r\n", "\ufeff" + password + "\r\n\r\n"} {
		r.post("/sign-in", "password", saved).expect(303)
	}
	r.post("/sign-in", "password", password+" ").expect(401)
}

func TestRatesAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := signedIn(t)
		stranger := r.another(r.from)
		for range 40 {
			stranger.get("/sign-in")
		}
		stranger.get("/sign-in").expect(429)
		r.get("/").expect(200)

		for i := range 20 {
			r.another(fmt.Sprint("127.0.1.", i)).post("/sign-in", "password", "guess").expect(401)
		}
		r.another("127.0.2.1").post("/sign-in", "password", "guess").expect(429)
	})
}

func TestSizesAreLimited(t *testing.T) {
	r := signedIn(t)
	r.post("/sign-in", "password", strings.Repeat("x", maxSignIn)).expect(413, "4.0 kB")
	unannounced := io.MultiReader(strings.NewReader("a=" + strings.Repeat("x", maxForm)))
	r.send(http.MethodPost, "/settings", unannounced, "Content-Type", "application/x-www-form-urlencoded").expect(413)
	r.upload("/pictures", "", slices.Repeat([]string{".x", ""}, maxFiles+1)...).expect(422, "Only 500 files")
}
