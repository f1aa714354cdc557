// Package web is the staff page: pictures, captions, settings, plays and backups, from a phone or a PC.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// invitePort is tried first, so that the address is the same from one day to the next.
const invitePort = "8080"

// Options is the kiosk that the page shows and changes.
type Options struct {
	Service    *staff.Service
	Screenshot func(context.Context) (image.Image, error)
	Version    string
	Log        *slog.Logger
	// OnUse, if set, hears of each request from someone who is signed in.
	OnUse func()
}

// Server serves the page, always or by invitation. It is safe for concurrent use.
type Server struct {
	service        *staff.Service
	takeScreenshot func(context.Context) (image.Image, error)
	onUse          func()
	version        string
	log            *slog.Logger

	sessions *sessions
	guard    *guard
	// Semaphores that limit concurrent transfers and screenshots.
	transfers, screenshots *semaphore.Weighted

	mu        sync.Mutex
	permanent netip.AddrPort // of web.listen, while that is served
	temporary *temporary
	expiry    *time.Timer // ends the invitation
}

// temporary is a listener that is open only for an invitation.
type temporary struct {
	host    string
	address netip.AddrPort
	stop    func()
}

// New returns a Server that listens nowhere yet.
func New(o Options) *Server {
	return &Server{
		service: o.Service, takeScreenshot: o.Screenshot, onUse: o.OnUse, version: o.Version, log: o.Log,
		sessions: newSessions(o.Service), guard: newGuard(o.Service),
		transfers: semaphore.NewWeighted(2), screenshots: semaphore.NewWeighted(1),
	}
}

// Run serves the page at web.listen, if that is set, and ends any invitation when ctx ends.
func (s *Server) Run(ctx context.Context) {
	defer s.EndInvitation()
	if address := s.service.Settings().Web.Listen; address != "" {
		s.servePermanently(ctx, address)
	}
	<-ctx.Done()
}

func (s *Server) servePermanently(ctx context.Context, address string) {
	// What is missing may be supplied without a restart.
	for logged := ""; ; {
		_, err := s.certificate()
		if !s.service.Access.HasPassword() {
			err = errors.New("web.listen is set, but there is no password; set one with: sudo kiosk password")
		}
		if err == nil {
			break
		}
		if err.Error() != logged {
			logged = err.Error()
			s.log.Warn("the staff page is not served", "reason", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second):
		}
	}
	l, err := httpd.Listen(ctx, address, s.log)
	if err != nil {
		return
	}
	s.setPermanent(addressOf(l))
	defer s.setPermanent(netip.AddrPort{})
	s.serve(ctx, l)
}

func (s *Server) setPermanent(address netip.AddrPort) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.permanent = address
}

func addressOf(l net.Listener) netip.AddrPort { return netip.MustParseAddrPort(l.Addr().String()) }

func (s *Server) serve(ctx context.Context, l net.Listener) {
	if s.scheme() == "https" {
		// Read for each connection, so that a renewed certificate needs no restart.
		l = tls.NewListener(l, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.certificate() }})
	}
	s.log.Info("serving the staff page", "address", s.scheme()+"://"+l.Addr().String())
	httpd.Serve(ctx, l, s.handler(), s.log)
}

// scheme is https if that was asked for at all: a mistake must not send a password in the clear.
func (s *Server) scheme() string {
	if web := s.service.Settings().Web; web.Certificate != "" || web.Key != "" {
		return "https"
	}
	return "http"
}

// certificate returns the certificate, or nil for plain HTTP.
func (s *Server) certificate() (*tls.Certificate, error) {
	web := s.service.Settings().Web
	switch {
	case s.scheme() == "http":
		return nil, nil
	case web.Certificate == "" || web.Key == "":
		return nil, errors.New("HTTPS needs both web.certificate and web.key")
	}
	pair, err := tls.LoadX509KeyPair(web.Certificate, web.Key)
	if err != nil {
		return nil, fmt.Errorf("web.certificate and web.key: %w", err)
	}
	return &pair, nil
}

// Invite opens the page for half an hour on host, which is one of this machine's
// addresses. The link signs one browser in, once, and replaces any unused one.
// The kiosk's own Wi-Fi, if that is open, ends with the invitation.
func (s *Server) Invite(host string) (link string, until time.Time, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	address := s.permanent
	if !s.servesPermanently(host) {
		address, err = s.openTemporary(host)
		if err != nil {
			return "", time.Time{}, phrase.Errorf("the staff page cannot be opened: %w", err)
		}
	}
	if !address.Addr().IsUnspecified() {
		host = address.Addr().String()
	}
	token, until := s.sessions.invite()
	s.expireAt(until)
	u := url.URL{Scheme: s.scheme(), Host: net.JoinHostPort(host, fmt.Sprint(address.Port())), Path: "/invitation/" + token}
	return u.String(), until, nil
}

// servesPermanently reports whether a phone that can reach host can reach web.listen too.
func (s *Server) servesPermanently(host string) bool {
	ip := s.permanent.Addr()
	if ip.IsUnspecified() || ip.String() == host {
		return true
	}
	_, onHotspot := s.service.Machine.Hotspot()
	return ip.IsValid() && !ip.IsLoopback() && !onHotspot
}

// expireAt replaces the time at which the invitation ends.
func (s *Server) expireAt(until time.Time) {
	s.cancelExpiry()
	var timer *time.Timer
	timer = time.AfterFunc(time.Until(until), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.expiry == timer { // or a new invitation got the lock first
			s.endInvitation()
		}
	})
	s.expiry = timer
}

func (s *Server) cancelExpiry() {
	if s.expiry != nil {
		s.expiry.Stop()
		s.expiry = nil
	}
}

func (s *Server) openTemporary(host string) (netip.AddrPort, error) {
	if t := s.temporary; t != nil && t.host == host {
		return t.address, nil
	}
	s.closeTemporary()
	if _, err := s.certificate(); err != nil {
		return netip.AddrPort{}, err
	}
	l, err := net.Listen("tcp", net.JoinHostPort(host, invitePort))
	if err != nil {
		l, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return netip.AddrPort{}, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.serve(ctx, httpd.Limit(l)) })
	stop := func() {
		cancel()
		serving.Wait()
	}
	s.temporary = &temporary{host: host, address: addressOf(l), stop: stop}
	return s.temporary.address, nil
}

func (s *Server) closeTemporary() {
	if t := s.temporary; t != nil {
		t.stop()
		s.temporary = nil
	}
}

// EndInvitation ends the invitation now, with the kiosk's own Wi-Fi, and signs out whoever came in by one.
func (s *Server) EndInvitation() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endInvitation()
}

func (s *Server) endInvitation() {
	s.cancelExpiry()
	s.sessions.uninvite()
	s.closeTemporary()
	s.service.Machine.CloseHotspot()
}
