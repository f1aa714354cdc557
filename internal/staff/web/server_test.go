package web

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// run runs the server until the test ends, and returns the first line that it logs.
func (r *rig) run() string {
	lines, log := io.Pipe()
	r.log = slog.New(slog.NewTextHandler(log, nil))
	ctx, stop := context.WithCancel(r.t.Context())
	ended := make(chan struct{})
	go func() { r.Run(ctx); close(ended) }()
	r.t.Cleanup(func() { stop(); <-ended })
	line, _ := bufio.NewReader(lines).ReadString('\n')
	lines.Close()
	return line
}

func accept(t *testing.T, client http.Client, link string) *http.Cookie {
	t.Helper()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.PostForm(link, nil)
	must(t, err)
	defer response.Body.Close()
	if len(response.Cookies()) != 1 {
		t.Fatalf("%s: %s", link, response.Status)
	}
	return response.Cookies()[0]
}

func TestInviteOpensAndShutCloses(t *testing.T) {
	r, neighbour := newRig(t, ""), newRig(t, "")
	first, _, err := r.Invite("127.0.0.1")
	must(t, err)
	link, _, err := r.Invite("127.0.0.1")
	must(t, err)
	other, _, err := neighbour.Invite("127.0.0.1") // the usual port is taken by now
	must(t, err)
	accept(t, http.Client{}, other)

	r.post(first).expect(410)
	r.cookie = sessionCookie + "=" + accept(t, http.Client{}, link).Value
	r.get("/").expect(200)
	r.EndInvitation()
	r.get("/").expect(303)
	u, _ := url.Parse(link)
	l, err := net.Listen("tcp", u.Host)
	if err != nil {
		t.Fatalf("the port is still held: %v", err)
	}
	l.Close()
}

func TestListenRefusesToServeUnprotected(t *testing.T) {
	r := newRig(t, "[web]\nlisten = '127.0.0.1:0'")
	if line := r.run(); !strings.Contains(line, "not served") || !strings.Contains(line, "sudo kiosk password") {
		t.Errorf("with no password it logs %q", line)
	}
	for config, reason := range map[string]string{"key = 'k'": "needs both", "key = 'k'\ncertificate = 'c'": "no such file"} {
		r := newRig(t, "[web]\nlisten = '127.0.0.1:0'\n"+config)
		r.kiosk.SetPassword(password)
		if line := r.run(); !strings.Contains(line, "not served") || !strings.Contains(line, reason) {
			t.Errorf("with %q it logs %q", config, line)
		}
		if link, _, err := r.Invite("127.0.0.1"); err == nil {
			t.Errorf("with %q it invites to %s", config, link)
		}
	}
}

func TestHTTPS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // of a certificate, and a client that trusts it
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	r := newRig(t, "[web]\nlisten = '127.0.0.1:0'\ncertificate = 'c.pem'\nkey = 'k.pem'")
	must(t, errors.Join(
		os.WriteFile(filepath.Join(r.kiosk.Data, "c.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600),
		os.WriteFile(filepath.Join(r.kiosk.Data, "k.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600),
	))
	r.kiosk.SetPassword(password)
	_, address, _ := strings.Cut(strings.TrimSpace(r.run()), "address=")
	link, _, err := r.Invite("127.0.0.1")
	if err != nil || !strings.HasPrefix(link, address+"/") || !strings.HasPrefix(link, "https:") {
		t.Fatalf("serving at %s, it invites to %s: %v", address, link, err)
	}
	if cookie := accept(t, *lender.Client(), link); !cookie.Secure {
		t.Errorf("the cookie is %v", cookie)
	}
}

func TestOnlyAMovingTransferMayTakeLong(t *testing.T) {
	for perSecond, want := range map[int]error{slowestRate * 2: nil, slowestRate / 2: os.ErrDeadlineExceeded, 1: os.ErrDeadlineExceeded} {
		t.Run(fmt.Sprint(perSecond), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				phone, kiosk := net.Pipe()
				go func() {
					defer phone.Close()
					for range 600 {
						time.Sleep(time.Second)
						_, _ = phone.Write(make([]byte, perSecond))
					}
				}()
				_, err := io.Copy(io.Discard, &pacedBody{ReadCloser: kiosk, pace: pace{setDeadline: kiosk.SetReadDeadline}})
				kiosk.Close()
				if !errors.Is(err, want) {
					t.Errorf("got %v, want %v", err, want)
				}
				time.Sleep(time.Hour) // for the phone to finish
			})
		})
	}
}
