// Package kiosk is the frame loop, and wires the other parts together.
package kiosk

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"

	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/screens"
	"puzzlekiosk/internal/staff/web"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
)

// Options is what a kiosk starts from.
type Options struct {
	Settings *settings.Store
	Log      *slog.Logger
	Version  string
}

// Run plays until ctx ends or the window is closed. It must be called on the main goroutine, as SDL needs.
func Run(ctx context.Context, o Options) error {
	var recentLog func() string
	o.Log, recentLog = keepRecentLog(o.Log)
	service := o.forService()
	service.Report = func(ctx context.Context, status staff.Status) string {
		return report(ctx, o.Settings.Current(), status, recentLog())
	}
	l, err := newLoop(ctx, service, o.Settings.Current().Seed)
	if err != nil {
		return err
	}
	l.watchdog.ready()
	l.setClosed(l.outsideHours()) // before the first frame, so that a start at night wakes no television
	err = l.run(l.pickUpCard, l.listenForCommands, l.web.Run, l.followHours, l.followDates, l.watchSticks, l.serveMetrics, l.watchVoltage, l.keepJigsaws)
	o.Log.Info("stopped")
	return err
}

func (o Options) forService() staff.Options {
	return staff.Options{Settings: o.Settings, Hardware: staff.RealHardware(), Log: o.Log, Version: o.Version}
}

// newLoop wires the parts together. They last as long as ctx.
func newLoop(ctx context.Context, o staff.Options, seed *uint64) (*loop, error) {
	slog.SetDefault(o.Log) // periph writes to the standard logger
	_ = gpio.Init()        // before other goroutines open files. It claims no pin, and Watch logs any failure
	putFramesFirst()
	go text.Preload()

	l := &loop{log: o.Log, version: o.Version, powerOn: o.Hardware.PowerOn, start: time.Now(), watchdog: newWatchdog()}
	l.ctx, l.stop = context.WithCancel(ctx)
	l.inbox = newInbox(l.ctx)
	l.crashes = openCrashNotes(o.Log)

	o.Crashes = l.crashes
	o.Hardware.FitBoard = l.fitBoard
	o.Hardware.Panel = l.panel.Load
	o.Hardware.CheckSpeech = checkSpeech
	o.OnSnapshot = deliver(l.inbox, l.apply)
	o.OnPictures = deliver(l.inbox, func(pictures []exhibit.Picture) { l.app.SetPictures(pictures) })
	service, err := staff.Open(o)
	if err != nil {
		l.stop()
		return nil, err
	}
	l.service = service
	l.jigsaws = newJigsawStore(service.Settings().Data, service.Machine.Clock)
	l.painter = service.Exhibit.Library().NewPainter()
	l.speaker = sound.NewPlayer(o.Log)
	l.metrics = stats.NewMetrics(o.Version, l.gauges)
	l.web = web.New(web.Options{Service: service, Screenshot: l.screenshot, OnUse: l.collector.noteEditing, Version: o.Version, Log: o.Log})
	l.backlight = newBacklight(o.Log)
	l.television = newTelevision(o.Log)
	l.buttons = buttons{ctx: l.ctx, log: o.Log, root: os.DirFS("/"), watch: gpio.Watch, emit: l.postButton}
	l.phantoms.Found = l.logPhantom
	l.stream.Emit = l.handle
	l.addScreens(newRand(seed))
	return l, nil
}

// runtimeDir is the service's folder in memory. It is empty outside systemd.
func runtimeDir() string { return os.Getenv("RUNTIME_DIRECTORY") }

func openCrashNotes(log *slog.Logger) crashnote.Notes {
	dir := runtimeDir()
	if dir == "" { // only systemd restarts a kiosk that has crashed
		return crashnote.Notes{}
	}
	notes, err := crashnote.Open(dir)
	if err != nil {
		log.Warn("a picture that crashes the kiosk will not be left out", "reason", err)
	}
	return notes
}

// addScreens puts the visitor's screens on one host, with the staff's in front.
func (l *loop) addScreens(rng *rand.Rand) {
	first := l.service.Snapshot()
	l.host = ui.NewHost()
	l.app = visit.New(l.host, first.VisitConfig(), first.Catalog, rng)
	l.app.NotePicture = l.crashes.Screen.Set
	l.staff = screens.New(l.host, screens.Options{
		Service: l.service,
		Start:   func(task screens.Task) { go task(l.ctx, l.inbox.post) },
		Chime:   l.playTestChime,
		Invite: func(host string) (string, error) {
			url, _, err := l.web.Invite(host)
			return url, err
		},
		EndInvitation: l.web.EndInvitation,
	})
	l.apply(first)
}

// apply puts new settings into force.
func (l *loop) apply(s staff.Snapshot) {
	l.settings = s.Settings
	l.host.Hands.NoSelect = sourcesWithNoSelect(s.Settings)
	l.app.Configure(s.VisitConfig(), s.Catalog)
	if l.reader != nil {
		_ = l.reader.SetKeys(keymap(s.Settings)) // settings allow only names that SDL knows
	}
}

// run shows frames until the loop is stopped, with some jobs running beside it.
func (l *loop) run(jobs ...func(context.Context)) error {
	go l.speaker.Run(l.ctx)
	go l.backlight.run(l.ctx)
	go l.painter.Run(l.ctx, deliver(l.inbox, l.host.AddRendering))

	l.workers.Go(func() { l.service.Run(l.ctx) })
	l.workers.Go(func() { l.television.run(l.ctx) })
	for _, job := range jobs {
		l.workers.Go(func() { job(l.ctx) })
	}
	context.AfterFunc(l.ctx, l.inbox.wake)

	err := l.showOnAnyScreen(l.ctx)
	l.stop()
	l.workers.Wait()
	l.jigsaws.flush()
	l.crashes.Close()
	if err := l.service.Close(); err != nil {
		l.log.Warn("some plays were not saved", "reason", err)
	}
	return err
}
