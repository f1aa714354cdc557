package kiosk

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/settings"
)

// freePins are listened to while buttons are being learnt. They leave out I²C, SPI0, the UART and I²S.
var freePins = []int{4, 5, 6, 12, 13, 16, 17, 22, 23, 24, 25, 26, 27}

// buttons keeps one gpio.Watch running with the wiring that is wanted.
type buttons struct {
	ctx   context.Context
	log   *slog.Logger
	root  fs.FS // the machine's files
	watch func(context.Context, gpio.Wiring, *slog.Logger, func(input.Event))
	emit  func(input.Event)

	set      settings.Buttons
	learning bool
	stop     context.CancelFunc
	stopped  chan struct{}
}

func (b *buttons) want(set settings.Buttons, learning bool) {
	if set == b.set && learning == b.learning {
		return
	}
	b.set = set
	b.learning = learning
	if b.stop != nil {
		b.stop()
	}
	if !set.Enabled && !learning {
		return
	}
	wiring := gpio.Wiring{Pins: map[string]input.Key{}, ActiveHigh: set.ActiveHigh}
	for key, pin := range set.Pins {
		if pin != "" {
			wiring.Pins[pin] = input.Key(key)
		}
	}
	for _, pin := range freePins {
		if learning {
			wiring.Pins[fmt.Sprint("GPIO", pin)] = input.KeyOther
		}
	}
	ctx, stop := context.WithCancel(b.ctx)
	last, stopped := b.stopped, make(chan struct{})
	b.stop, b.stopped = stop, stopped
	go func() {
		defer close(stopped)
		if last != nil {
			<-last // it has the pins until then
		}
		if drm.UsesGPIO(b.root) {
			b.log.Warn("no buttons", "reason", "a DPI panel is using the GPIO pins")
			return
		}
		b.watch(ctx, wiring, b.log, b.emit)
	}()
}
