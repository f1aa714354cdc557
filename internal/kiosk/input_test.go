package kiosk

import (
	"testing"
	"time"

	"puzzlekiosk/input"
)

func TestAButtonKeepsTheTimeAtWhichItWasSampled(t *testing.T) {
	l := &loop{start: time.Now().Add(-time.Hour), inbox: newInbox(t.Context())}
	var got time.Duration
	l.stream.Emit = func(e input.Event) { got = e.Time }

	l.postButton(input.Event{Kind: input.Press, Source: input.Buttons})
	posted := time.Since(l.start)
	l.now = posted + time.Minute // a slow frame has passed
	l.inbox.drain()
	if got < time.Hour || got > posted {
		t.Errorf("pressed by %v, but timed at %v", posted, got)
	}

	l.start = l.start.Add(-time.Hour) // the next sample is later than the loop's now
	l.postButton(input.Event{Kind: input.Release, Source: input.Buttons})
	l.inbox.drain()
	if got != l.now {
		t.Errorf("released at %v, when the loop's time is %v", got, l.now)
	}
}
