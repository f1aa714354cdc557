package web

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"puzzlekiosk/internal/staff"
)

const (
	invitationLife = 30 * time.Minute
	sessionLife    = 12 * time.Hour
	maxSessions    = 32
)

// session is one signed-in browser.
type session struct {
	token string
	// ends comes from time.Now, so it is compared on the monotonic clock: a Pi's date jumps.
	ends         time.Time
	invited      bool
	passwordHash string // of the password that it gave

	notice     atomic.Pointer[notice]
	uploads    uploads
	lastChange lastChange
}

// sessions are kept in memory alone, so a restart signs everyone out.
type sessions struct {
	service *staff.Service

	mu         sync.Mutex
	open       []*session // oldest first
	invitation *session   // the one that the unused link would start
}

func newSessions(service *staff.Service) *sessions { return &sessions{service: service} }

func (s *session) expired() bool { return !time.Now().Before(s.ends) }

func (s *session) matches(token string) bool {
	return s != nil && !s.expired() && subtle.ConstantTimeCompare([]byte(s.token), []byte(token)) == 1
}

// find returns nil for a token that is not, or is no longer, signed in.
func (all *sessions) find(token string) *session {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, s := range all.open {
		if s.matches(token) && (s.invited || s.passwordHash == all.service.Access.PasswordHash()) {
			return s
		}
	}
	return nil
}

// start is for someone who gave the password that has this hash.
func (all *sessions) start(passwordHash string) *session {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.add(&session{ends: time.Now().Add(sessionLife), passwordHash: passwordHash})
}

func (all *sessions) add(s *session) *session {
	all.open = slices.DeleteFunc(all.open, (*session).expired)
	if len(all.open) == maxSessions {
		all.open = all.open[1:]
	}
	s.token = rand.Text()
	all.open = append(all.open, s)
	return s
}

func (all *sessions) end(s *session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.open = slices.DeleteFunc(all.open, func(other *session) bool { return other == s })
}

func (all *sessions) invite() (token string, until time.Time) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.invitation = &session{token: rand.Text(), ends: time.Now().Add(invitationLife), invited: true}
	return all.invitation.token, all.invitation.ends
}

func (all *sessions) isInvitation(token string) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.invitation.matches(token)
}

// accept uses the invitation up. The session has a new token, since anyone may have seen the link.
func (all *sessions) accept(token string) *session {
	all.mu.Lock()
	defer all.mu.Unlock()
	s := all.invitation
	if !s.matches(token) {
		return nil
	}
	all.invitation = nil
	return all.add(s)
}

func (all *sessions) uninvite() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.invitation = nil
	all.open = slices.DeleteFunc(all.open, func(s *session) bool { return s.invited })
}
