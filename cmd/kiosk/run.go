package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/staff/screens"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/staff/web"
	"puzzlekiosk/internal/stats"
)

// parts is the kiosk's services, which any goroutine may use.
type parts struct {
	log     *slog.Logger
	powerOn string
	notes   crashnote.Notes

	store    *settings.Store
	secrets  *secrets.File
	pictures *pictures.Store
	library  *pictures.Library
	painter  *pictures.Painter
	speaker  *sound.Player
	stats    *stats.DB
	metrics  *stats.Metrics
	web      *web.Server

	mounting sync.Mutex   // a stick can be mounted only once at a time
	troubles atomic.Value // the string last logged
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
		pictures: pictures.NewStore(s.Pictures, cache, logo, c.store.CaptionsEncoding), painter: pictures.NewPainter(cache, logo, c.log),
		speaker: sound.NewPlayer(c.log), stats: stats.Open(s.Data, c.log), metrics: stats.NewMetrics(version),
	}
	if dir := os.Getenv("RUNTIME_DIRECTORY"); dir != "" { // only systemd restarts a kiosk that has crashed
		if p.notes, err = crashnote.Open(dir); err != nil {
			c.log.Warn("a picture that crashes the kiosk will not be set aside", "reason", err)
		}
	}
	p.pictures.Blame(p.notes, c.log)
	p.painter.InHand = p.notes.Painter
	p.library = pictures.NewLibrary(p.pictures, c.log)
	return p
}

// runKiosk plays until it is told to stop.
func runKiosk(ctx context.Context, c *call) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, os.Interrupt)
	defer stop()
	l := newLoop(ctx, c)
	l.watchdog.ready()
	err := l.show(l.pickUpCard, l.listenForCommands, l.web.Run, l.keepHours, l.watchSticks, func(ctx context.Context) {
		l.metrics.Serve(ctx, c.settings.MetricsListen, c.log)
	})
	c.log.Info("stopped")
	return err
}

// newLoop wires the parts together. They last as long as ctx.
func newLoop(ctx context.Context, c *call) *loop {
	slog.SetDefault(c.log) // periph writes to the standard logger
	_ = gpio.Init()        // before other goroutines open files. It claims no pin, and Watch logs any failure

	suitASmallComputer()

	l := &loop{parts: newParts(c), start: time.Now(), watchdog: newWatchdog()}
	l.ctx, l.stop = context.WithCancel(ctx)
	l.inbox = newInbox(l.ctx)
	first := l.prepare(c.settings)
	l.app = game.New(first.game, first.book, dealer(c.settings))
	l.app.InHand = l.notes.Screen.Hold
	l.staff = screens.New(l.forStaff(l.ctx), l.app.Kit())
	l.phantoms.Found, l.stream.Emit = l.foundPhantom, l.handle
	l.buttons = buttons{ctx: l.ctx, log: c.log, emit: deliver(l.inbox, func(e input.Event) {
		e.Time = l.now
		l.feed(e)
	})}
	l.light = startBacklight(l.ctx, c.log)
	l.web = web.New(web.Options{
		Settings: l.store, Pictures: l.pictures, Stats: l.stats, Secrets: l.secrets, Screenshot: l.screenshot,
		Now: knownTime, PowerOn: l.powerOn, Version: version, Log: c.log,
	})
	l.apply(first)
	l.store.Changed = func(s settings.Settings) {
		next := l.prepare(s)
		l.inbox.post(func() { l.apply(next) })
	}
	return l
}

// show runs the loop, with what it cannot do without and any other jobs, until it is stopped.
func (l *loop) show(jobs ...func(context.Context)) error {
	go l.speaker.Run(l.ctx)
	go l.painter.Run(l.ctx, deliver(l.inbox, func(r exhibit.Rendering) {
		l.app.Rendered(r)
		l.staff.Rendered(r)
	}))
	// These are waited for, so that no child or half-made change outlives the kiosk.
	var working sync.WaitGroup
	working.Go(func() { l.library.Run(l.ctx, l.publish, l.reloader()) })
	for _, job := range jobs {
		working.Go(func() { job(l.ctx) })
	}
	context.AfterFunc(l.ctx, l.inbox.wake)

	err := l.keepShowing(l.ctx)
	l.stop()
	working.Wait()
	l.notes.Close()
	if err := l.stats.Close(); err != nil {
		l.log.Warn("some plays were not saved", "reason", err)
	}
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
