package kiosk

import (
	"context"
	"log/slog"
	"sync"

	"puzzlekiosk/internal/latest"
	"puzzlekiosk/internal/machine"
)

// backlight sets the level on a goroutine of its own, as the panel may be at the end of a slow bus.
type backlight struct {
	log    *slog.Logger
	wanted *latest.Value[float64]
	level  float64 // as last set
}

func newBacklight(log *slog.Logger) *backlight {
	return &backlight{log: log, wanted: latest.New[float64](), level: -1}
}

// set takes a level from 0 to 1, and never waits.
func (b *backlight) set(level float64) {
	if level != b.level {
		b.level = level
		b.wanted.Set(level)
	}
}

func (b *backlight) run(ctx context.Context) {
	var logOnce sync.Once
	for {
		select {
		case level := <-b.wanted.Changes():
			if err := machine.SetBacklight(level); err != nil {
				logOnce.Do(func() { b.log.Warn("the backlight cannot be set", "reason", err) })
			}
		case <-ctx.Done():
			return
		}
	}
}
