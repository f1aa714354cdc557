package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/metrics"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/secrets"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/web"
)

// parts is the kiosk's services, which any goroutine may use.
type parts struct {
	log     *slog.Logger
	powerOn string

	store    *settings.Store
	secrets  *secrets.File
	pictures *pictures.Store
	library  *pictures.Library
	painter  *pictures.Painter
	speaker  *sound.Player
	stats    *stats.DB
	metrics  *metrics.Metrics
	web      *web.Server

	mounting sync.Mutex // a stick can be mounted only once at a time
}

func newParts(c *call) *parts {
	s := c.settings
	cache, err := pictures.OpenCache(s.Data)
	if err != nil {
		c.log.Warn("pictures will be prepared again at each start", "reason", err)
	}
	_ = os.MkdirAll(s.Pictures, 0o755) // so that there is somewhere to put them
	logo := func() string { return c.store.Current().LogoPath() }
	p := &parts{
		log: c.log, powerOn: machine.BootID(), store: c.store, secrets: secrets.Open(s.Data),
		pictures: pictures.NewStore(s.Pictures, cache, logo), painter: pictures.NewPainter(cache, logo, c.log),
		speaker: sound.NewPlayer(c.log), stats: stats.Open(s.Data, c.log), metrics: metrics.New(version),
	}
	p.library = pictures.NewLibrary(p.pictures, c.log)
	p.store.SaveExhibit = p.pictures.WriteSettings
	return p
}

// runKiosk wires the parts together and plays until it is told to stop.
func runKiosk(ctx context.Context, c *call) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	defer stop()
	slog.SetDefault(c.log) // periph writes to the standard logger

	_ = gpio.Init() // before other goroutines open files. It claims no pin, and Watch logs any failure

	l := &loop{parts: newParts(c), start: time.Now(), watchdog: newWatchdog(), inbox: newInbox(ctx)}
	first := l.prepare(c.settings)
	l.app = game.New(first.game, first.book, dealer(c.settings))
	l.staff = staff.New(l.forStaff(ctx), l.app.Kit())
	l.stream.Emit = l.handle
	l.buttons = buttons{ctx: ctx, log: c.log, emit: deliver(l.inbox, func(e input.Event) {
		e.Time = l.now
		l.stream.Feed(e)
	})}
	l.light = startBacklight(ctx, c.log)
	l.web = web.New(web.Options{
		Settings: l.store, Pictures: l.pictures, Stats: l.stats, Secrets: l.secrets, Screenshot: l.screenshot,
		Now: knownTime, PowerOn: l.powerOn, Version: version, Log: c.log,
	})
	l.apply(first)
	l.store.Changed = func(s settings.Settings) {
		next := l.prepare(s)
		l.inbox.post(func() { l.apply(next) })
	}

	l.watchdog.ready()

	// These are waited for, so that no child or half-made change outlives the kiosk.
	var working sync.WaitGroup
	working.Go(func() { l.library.Run(ctx, l.publish, l.reloader()) })
	working.Go(func() { l.pickUpCard(ctx) })
	working.Go(func() { l.listenForCommands(ctx) })
	go l.speaker.Run(ctx)
	go l.painter.Run(ctx, deliver(l.inbox, func(r exhibit.Rendering) {
		l.app.Rendered(r)
		l.staff.Rendered(r)
	}))
	go l.web.Run(ctx)
	go l.keepHours(ctx)
	go l.watchSticks(ctx)
	if address := c.settings.MetricsListen; address != "" {
		go l.metrics.Serve(ctx, address, c.log)
	}
	context.AfterFunc(ctx, l.inbox.wake)

	err := l.keepShowing(ctx)
	stop()
	working.Wait()
	if err := l.stats.Close(); err != nil {
		c.log.Warn("some plays were not saved", "reason", err)
	}
	c.log.Info("stopped")
	return err
}

func (l *loop) publish(pictures []exhibit.Picture) {
	l.metrics.SetPictures(len(pictures))
	l.inbox.post(func() { l.app.SetPictures(pictures) })
}

func knownTime() (time.Time, bool) {
	now, known, _ := machine.Now()
	return now, known
}
