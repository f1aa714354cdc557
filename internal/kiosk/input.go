package kiosk

import (
	"fmt"
	"time"

	"puzzlekiosk/input"
)

// feed takes an event from any device.
func (l *loop) feed(e input.Event) {
	if l.phantoms.Admit(e) {
		l.stream.Feed(e)
	}
}

// postButton times a button's event and hands it to the loop. gpio.Watch calls it
// on its own goroutine, as soon as it has sampled the pin.
func (l *loop) postButton(e input.Event) {
	sampled := time.Since(l.start)
	l.inbox.post(func() {
		e.Time = min(sampled, l.now) // the loop reads its clock just before its inbox
		l.feed(e)
	})
}

// handle takes an event that the stream has repaired.
func (l *loop) handle(e input.Event) {
	l.restUntil = 0
	l.host.Handle(e)
	l.crashes.Screen.Clear()
}

func (l *loop) logPhantom(e input.Event) {
	const reason = "it keeps repeating, as a fault does"
	if e.Kind.IsKey() {
		l.log.Warn("button ignored", "button", e.Key, "name", e.Name, "reason", reason)
	} else {
		l.log.Warn("touch ignored", "at", fmt.Sprintf("%.0f%%,%.0f%%", 100*e.At.X, 100*e.At.Y), "reason", reason)
	}
}
