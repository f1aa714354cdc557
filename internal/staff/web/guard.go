package web

import (
	"sync"
	"time"

	"puzzlekiosk/internal/staff"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// maxClients is how many addresses are remembered.
const maxClients = 256

// guard limits how often each client may ask for anything, and how often anyone may guess the password.
type guard struct {
	service *staff.Service
	start   time.Time
	clients *lru.Cache[string, *client]

	checking sync.Mutex    // a check takes a whole core
	guesses  *rate.Limiter // for a guesser with many addresses
}

type client struct {
	// A page of pictures is many requests, but only once signed in.
	anonymous, signedIn *rate.Limiter
	wrong               staff.Throttle // guarded by guard.checking
}

func newGuard(service *staff.Service) *guard {
	clients, _ := lru.New[string, *client](maxClients) // it fails only for a size below 1
	return &guard{service: service, start: time.Now(), clients: clients, guesses: rate.NewLimiter(rate.Every(2*time.Second), 20)}
}

func (g *guard) client(address string) *client {
	c, known := g.clients.Get(address)
	if !known {
		c = &client{anonymous: rate.NewLimiter(2, 40), signedIn: rate.NewLimiter(50, 500)}
		g.clients.Add(address, c)
	}
	return c
}

func (g *guard) allow(address string, signedIn bool) bool {
	if signedIn {
		return g.client(address).signedIn.Allow()
	}
	return g.client(address).anonymous.Allow()
}

// check tries a password, unless the client must first wait.
func (g *guard) check(address, guess string) (right bool, wait time.Duration) {
	g.checking.Lock()
	defer g.checking.Unlock()
	wrong, now := &g.client(address).wrong, time.Since(g.start)
	switch wait := wrong.Wait(now); {
	case wait > 0:
		return false, wait
	case !g.guesses.Allow():
		return false, 5 * time.Second
	case g.service.Access.CheckPassword(guess):
		wrong.Reset()
		return true, 0
	}
	wrong.Fail(now)
	return false, 0
}
