// Package gpio reads buttons wired to GPIO pins. It uses the kernel's character
// device through periph, which is one code path on every model of Pi.
package gpio

import (
	"context"
	"log/slog"
	"sync"
	"time"

	pgpio "periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpioreg"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/wait"
)

const retryEvery = 3 * time.Second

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
		if !wait.For(ctx, retryEvery) {
			return
		}
	}
	var oneAtATime sync.Mutex
	var buttons sync.WaitGroup
	for name, key := range w.Pins {
		pin := gpioreg.ByName(name)
		if pin == nil {
			log.Warn("button ignored", "button", key, "pin", name, "reason", "this machine has no such pin")
			continue
		}
		b := button{pin: pin, closed: pgpio.Level(w.ActiveHigh), log: log.With("button", key, "pin", name)}
		buttons.Go(func() {
			b.watch(ctx, func(kind input.Kind) {
				oneAtATime.Lock()
				defer oneAtATime.Unlock()
				emit(input.Event{Kind: kind, Source: input.Buttons, Key: key, Name: pin.Name()})
			})
		})
	}
	buttons.Wait()
}
