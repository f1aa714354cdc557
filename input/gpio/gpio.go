// Package gpio reads buttons wired to GPIO pins. It uses the kernel's character
// device through periph, which is one code path on every model of Pi.
package gpio

import (
	"context"
	"log/slog"
	"time"

	pgpio "periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpioreg"

	"puzzlekiosk/input"
)

const (
	// Polling is steadier than periph's edge waits, and debouncing needs the samples anyway.
	pollEvery  = 5 * time.Millisecond
	retryEvery = 3 * time.Second
)

// Wiring says how the buttons are connected.
type Wiring struct {
	// Pins gives each pin's meaning, by a name such as "GPIO5".
	Pins map[string]input.Key
	// ActiveHigh is for buttons wired to 3.3 V rather than to ground.
	ActiveHigh bool
}

// Watch calls emit with a Press and a Release for each push, until ctx ends,
// and then frees the pins. The events carry no time: emit is called as soon as
// the pin is sampled, so it can read its own clock. A pin that is missing, busy
// or stuck is logged and left out until it recovers.
func Watch(ctx context.Context, w Wiring, log *slog.Logger, emit func(input.Event)) {
	if err := Init(); err != nil {
		log.Warn("no buttons", "reason", err)
	}
	for Init() != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryEvery):
		}
	}
	var buttons []button
	for name, key := range w.Pins {
		pin := gpioreg.ByName(name)
		if pin == nil {
			log.Warn("button ignored", "button", key, "pin", name, "reason", "this machine has no such pin")
			continue
		}
		buttons = append(buttons, button{key: key, pin: pin, closed: pgpio.Level(w.ActiveHigh), log: log.With("button", key, "pin", name)})
	}
	defer func() {
		for _, b := range buttons {
			if line, ok := b.pin.(interface{ Close() }); ok { // Halt would not give it back
				line.Close()
			}
		}
	}()
	start := time.Now()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for len(buttons) > 0 {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := time.Since(start)
		for i := range buttons {
			if kind, ok := buttons[i].poll(now); ok {
				emit(input.Event{Kind: kind, Source: input.Buttons, Key: buttons[i].key, Name: buttons[i].pin.Name()})
			}
		}
	}
}

type button struct {
	key     input.Key
	pin     pgpio.PinIn
	closed  pgpio.Level
	log     *slog.Logger
	contact input.Contact
	claimed bool
	retry   time.Duration // when to try again for a busy pin; 0 if it has not been busy
}

func (b *button) poll(now time.Duration) (input.Kind, bool) {
	if !b.claimed {
		b.claim(now) // and read it next time, when the pull has had its effect
		return 0, false
	}
	switch b.contact.Sample(b.pin.Read() == b.closed, now) {
	case input.Pressed:
		return input.Press, true
	case input.Released:
		return input.Release, true
	case input.Stuck:
		b.log.Warn("button ignored", "reason", "it is stuck down")
		return input.Release, true
	case input.Freed:
		b.log.Info("button recovered")
	case input.Unchanged:
	}
	return 0, false
}

// claim must succeed before any Read, which answers Low for a busy pin.
func (b *button) claim(now time.Duration) {
	if now < b.retry {
		return
	}
	pull := pgpio.PullUp
	if b.closed == pgpio.High {
		pull = pgpio.PullDown
	}
	err := b.pin.In(pull, pgpio.NoEdge)
	b.claimed = err == nil
	if !b.claimed && b.retry == 0 {
		b.log.Warn("button ignored", "reason", err)
	} else if b.claimed && b.retry != 0 {
		b.log.Info("button recovered")
	}
	b.retry = now + retryEvery
}
