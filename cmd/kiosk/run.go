package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/sound"
)

// runKiosk wires the parts together and plays until it is told to stop.
func runKiosk(ctx context.Context, c *call) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	defer stop()
	slog.SetDefault(c.log) // periph writes to the standard logger
	s := c.settings
	for _, problem := range c.problems {
		c.log.Warn("setting ignored", "where", problem.Source, "reason", problem.Err)
	}
	book, offered, err := languages(s)
	if err != nil {
		c.log.Warn("language left out", "reason", err)
	}
	cache, err := pictures.OpenCache(s.Data)
	if err != nil {
		c.log.Warn("pictures will be prepared again at each start", "reason", err)
	}
	_ = os.MkdirAll(s.Pictures, 0o755) // so that there is somewhere to put them
	l := &loop{
		settings: s, log: c.log, start: time.Now(), watchdog: newWatchdog(),
		app: game.New(gameConfig(s, offered), book, dealer(s)), inbox: newInbox(ctx),
		painter: pictures.NewPainter(cache, s.LogoPath, c.log), library: pictures.NewLibrary(pictures.NewStore(s.Pictures, cache, s.LogoPath), c.log),
		speaker: sound.NewPlayer(c.log),
	}
	l.stream.Emit = l.app.Handle

	if s.Buttons.Enabled {
		_ = gpio.Init() // Watch logs the reason
		go gpio.Watch(ctx, wiring(s.Buttons), c.log, deliver(l.inbox, func(e input.Event) {
			e.Time = l.now
			l.stream.Feed(e)
		}))
	}
	go l.speaker.Run(ctx)
	go l.painter.Run(ctx, deliver(l.inbox, l.app.Rendered))
	var importing sync.WaitGroup
	importing.Go(func() { l.library.Run(ctx, deliver(l.inbox, l.app.SetPictures), func() {}) })
	defer importing.Wait() // until its child has ended
	defer stop()
	context.AfterFunc(ctx, l.inbox.wake)

	l.watchdog.ready()
	defer c.log.Info("stopped")
	return l.keepShowing(ctx)
}

// keepShowing runs the loop on whatever screen there is, and waits while there is none.
func (l *loop) keepShowing(ctx context.Context) error {
	waiting := ""
	for ctx.Err() == nil {
		screen, stop := whileSameScreen(ctx)
		err := l.run(screen)
		stop()
		switch {
		case errors.Is(err, errClosed):
			return nil
		case err == nil:
			waiting = ""
			continue
		case !errors.Is(err, display.ErrNoScreen) || !l.watchdog.supervised:
			return err // a person at a terminal wants the reason, not a wait
		case err.Error() != waiting:
			waiting = err.Error()
			l.log.Warn("waiting for a display", "reason", err)
		}
		l.tick()
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	return nil
}

// whileSameScreen returns a context that ends when a display is plugged in,
// which SDL would not notice. One that is only switched off keeps its game.
func whileSameScreen(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancel(ctx)
	if os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" {
		return ctx, stop
	}
	before := display.Connected()
	go func() {
		for ticks := time.Tick(2 * time.Second); ctx.Err() == nil; <-ticks {
			now := display.Connected()
			if len(now) > 0 && !slices.Equal(now, before) {
				stop()
			}
			before = now
		}
	}()
	return ctx, stop
}
