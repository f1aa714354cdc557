package web

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"puzzlekiosk/internal/staff/secrets"
)

// maxClients is how many addresses are remembered.
const maxClients = 256

// door limits how often each client may ask for anything, and how often anyone may guess the password.
type door struct {
	secrets *secrets.File
	start   time.Time
	clients *lru.Cache[string, *client]

	checking sync.Mutex    // a check takes a whole core
	guesses  *rate.Limiter // for a guesser with many addresses
}

type client struct {
	// A page of pictures is many requests, but only once signed in.
	stranger, staff *rate.Limiter
	wrong           secrets.Throttle // guarded by door.checking
}

func newDoor(f *secrets.File) *door {
	clients, _ := lru.New[string, *client](maxClients) // it fails only for a size below 1
	return &door{secrets: f, start: time.Now(), clients: clients, guesses: rate.NewLimiter(rate.Every(2*time.Second), 20)}
}

func (d *door) client(address string) *client {
	c, known := d.clients.Get(address)
	if !known {
		c = &client{stranger: rate.NewLimiter(2, 40), staff: rate.NewLimiter(50, 500)}
		d.clients.Add(address, c)
	}
	return c
}

func (d *door) allow(address string, signedIn bool) bool {
	if signedIn {
		return d.client(address).staff.Allow()
	}
	return d.client(address).stranger.Allow()
}

// check tries a password, unless the client must first wait.
func (d *door) check(address, guess string) (right bool, wait time.Duration) {
	d.checking.Lock()
	defer d.checking.Unlock()
	wrong, now := &d.client(address).wrong, time.Since(d.start)
	switch wait := wrong.Wait(now); {
	case wait > 0:
		return false, wait
	case !d.guesses.Allow():
		return false, 5 * time.Second
	case d.secrets.Check(secrets.Password, guess):
		wrong.Reset()
		return true, 0
	}
	wrong.Fail(now)
	return false, 0
}
