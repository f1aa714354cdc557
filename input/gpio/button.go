package gpio

import (
	"context"
	"log/slog"
	"time"

	pgpio "periph.io/x/conn/v3/gpio"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/wait"
)

const (
	// sampleEvery also limits what a noisy wire can cost.
	sampleEvery = 5 * time.Millisecond
	// longestRest stands in for no limit, which periph's drivers spell in different ways.
	longestRest = time.Minute
)

// button samples its pin while the contact is moving or held, and otherwise sleeps until an edge.
type button struct {
	pin    pgpio.PinIn
	closed pgpio.Level
	log    *slog.Logger

	hasEdges bool // an expander with no interrupt has none, and is always sampled
	contact  input.Contact
}

// watch emits each press and release until ctx ends, and then frees the pin.
func (b *button) watch(ctx context.Context, emit func(input.Kind)) {
	defer b.free()
	if !b.claim(ctx) {
		return
	}
	start := time.Now()
	for wait.For(ctx, sampleEvery) { // the first time, for the pull to have its effect
		if b.hasEdges && b.contact.AtRest() {
			b.awaitEdge(ctx) // the kernel has kept any that came since the last sample
		}
		if kind, ok := b.sample(time.Since(start)); ok {
			emit(kind)
		}
	}
}

// claim waits for a busy pin, and reports false if ctx ends first. It must come before any Read, which answers Low for a busy pin.
func (b *button) claim(ctx context.Context) bool {
	err := b.configure()
	if err == nil {
		return true
	}
	b.log.Warn("button ignored", "reason", err)
	for wait.For(ctx, retryEvery) {
		if b.configure() == nil {
			b.log.Info("button recovered")
			return true
		}
	}
	return false
}

func (b *button) configure() error {
	pull := pgpio.PullUp
	if b.closed == pgpio.High {
		pull = pgpio.PullDown
	}
	b.hasEdges = b.pin.In(pull, pgpio.BothEdges) == nil
	if !b.hasEdges {
		return b.pin.In(pull, pgpio.NoEdge)
	}
	b.pin.WaitForEdge(time.Nanosecond) // the first wait opens what Halt uses, with no lock
	return nil
}

func (b *button) awaitEdge(ctx context.Context) {
	woken := make(chan struct{})
	go func() {
		defer close(woken)
		b.pin.WaitForEdge(longestRest)
	}()
	select {
	case <-woken:
		return
	case <-ctx.Done():
	}
	// Halt does nothing to a wait that has yet to begin.
	for {
		_ = b.pin.Halt()
		select {
		case <-woken:
			return
		case <-time.After(sampleEvery):
		}
	}
}

func (b *button) sample(now time.Duration) (input.Kind, bool) {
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

func (b *button) free() {
	if line, ok := b.pin.(interface{ Close() }); ok { // Halt would not give it back
		line.Close()
	}
}
