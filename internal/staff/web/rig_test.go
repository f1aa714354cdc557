package web

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

const password = "correct horse"

// rig is a server on real stores, and one browser.
type rig struct {
	*Server
	t      *testing.T
	kiosk  *stafftest.Kiosk
	cookie string
	from   string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRig takes the text of kiosk.toml.
func newRig(t *testing.T, config string) *rig {
	t.Helper()
	kiosk := stafftest.New(t, config, staff.Options{})
	s := New(Options{
		Service: kiosk.Service, Log: slog.New(slog.DiscardHandler), Version: "1.2.3",
		Screenshot: func(context.Context) (image.Image, error) { return image.NewGray(image.Rect(0, 0, 8, 8)), nil },
	})
	t.Cleanup(s.EndInvitation)
	return &rig{Server: s, t: t, kiosk: kiosk, from: "127.0.0.1"}
}

func signedIn(t *testing.T) *rig {
	t.Helper()
	r := newRig(t, "")
	token, _ := r.sessions.invite()
	r.post("/invitation/"+token).expect(303, "")
	return r
}

// another is a second browser, at an address of its own.
func (r *rig) another(from string) *rig {
	return &rig{Server: r.Server, t: r.t, kiosk: r.kiosk, from: from}
}

type answer struct {
	*httptest.ResponseRecorder
	t    *testing.T
	what string
}

func (r *rig) send(method, target string, body io.Reader, headers ...string) answer {
	request, w := httptest.NewRequest(method, target, body), httptest.NewRecorder()
	request.RemoteAddr = r.from + ":1234"
	request.Header.Set("Cookie", r.cookie)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	r.handler().ServeHTTP(w, request)
	if set := w.Header().Get("Set-Cookie"); strings.HasPrefix(set, sessionCookie) {
		r.cookie, _, _ = strings.Cut(set, ";")
	}
	return answer{w, r.t, method + " " + target}
}

func (r *rig) get(target string) answer { return r.send(http.MethodGet, target, nil) }

// post takes names and values by turns.
func (r *rig) post(target string, fields ...string) answer {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return r.send(http.MethodPost, target, strings.NewReader(form.Encode()), "Content-Type", "application/x-www-form-urlencoded")
}

// upload takes files' names and contents by turns.
func (r *rig) upload(target, field string, files ...string) answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	name, value, _ := strings.Cut(cmp.Or(field, "unused="), "=")
	must(r.t, form.WriteField(name, value))
	for i := 0; i < len(files); i += 2 {
		part, _ := form.CreateFormFile("file", files[i])
		_, _ = io.WriteString(part, files[i+1])
	}
	must(r.t, form.Close())
	return r.send(http.MethodPost, target, &body, "Content-Type", form.FormDataContentType())
}

func (a answer) expect(status int, texts ...string) string {
	a.t.Helper()
	body := a.Body.String()
	if a.Code != status {
		a.t.Fatalf("%s: status %d, not %d\n%s", a.what, a.Code, status, body)
	}
	for _, text := range texts {
		if !strings.Contains(body, text) {
			a.t.Fatalf("%s: no %q in\n%s", a.what, text, body)
		}
	}
	return body
}

func photo() string {
	picture := image.NewGray(image.Rect(0, 0, 600, 400))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i % 600 / 3)
	}
	var file strings.Builder
	_ = png.Encode(&file, picture)
	return file.String()
}

func TestMain(m *testing.M) { children.Main(m, children.Workbook, children.Decoder) }
