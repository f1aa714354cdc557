package web

import (
	"sync"
	"time"
)

const (
	// tokenField has a value that is different each time that a form is shown.
	tokenField = "token"
	// repeatWithin covers a second tap on a slow network. Later, it is someone who has gone back to the form on purpose.
	repeatWithin = 10 * time.Second
)

// lastChange is the last form that a browser sent with success.
type lastChange struct {
	mu      sync.Mutex // held while a form is handled, as the second tap may come before the first is done
	request string
	at      time.Time
	outcome outcome
}

// once gives the second of a double tap the first one's answer. A request with no token is always handled.
func once(x *exchange, handle func(*exchange) error) error {
	if x.session == nil || !x.PostForm.Has(tokenField) {
		return handle(x)
	}
	last := &x.session.lastChange
	last.mu.Lock()
	defer last.mu.Unlock()
	request := linkIn(x.exhibit, x.URL.Path) + "?" + x.Form.Encode()
	if request == last.request && time.Since(last.at) < repeatWithin {
		return x.answer(last.outcome)
	}
	err := handle(x)
	if x.finished != nil {
		last.request = request
		last.at = time.Now()
		last.outcome = *x.finished
	}
	return err
}
