package kiosk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/display/drm"
	"puzzlekiosk/input"
	"puzzlekiosk/input/sdlinput"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/wait"
	"puzzlekiosk/puzzle"
)

// showOnAnyScreen shows frames on whatever screen there is, and waits while there is none.
func (l *loop) showOnAnyScreen(ctx context.Context) error {
	logged := ""
	for ctx.Err() == nil {
		err := l.showOnScreen(ctx)
		switch {
		case errors.Is(err, errClosed):
			return nil
		case err == nil:
			logged = ""
			continue
		case !errors.Is(err, display.ErrNoScreen) || !l.watchdog.supervised:
			return err // a person at a terminal wants the reason, not a wait
		case err.Error() != logged:
			logged = err.Error()
			l.log.Warn("waiting for a display", "reason", err)
		}
		l.tick()
		l.lightScreen()
		wait.For(ctx, time.Second)
	}
	return nil
}

// showOnScreen opens the screen and its input, and shows frames until it must be opened again.
func (l *loop) showOnScreen(ctx context.Context) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	l.watchdog.allow(5)
	defer func() { l.screen, l.reader = nil, nil }()

	options := l.screenOptions()
	l.screenStale = false
	l.screen, err = display.Open(options)
	if err != nil {
		return err
	}
	defer l.screen.Close()
	l.reader, err = sdlinput.Open(keymap(l.settings), !l.windowed(), l.feed)
	if err != nil {
		return err
	}
	defer l.reader.Close()
	l.inbox.setWake(l.reader.Wake)
	defer l.inbox.setWake(nil)
	defer func() { l.stream.CancelFingers(l.now) }()

	go l.watchHotplug(ctx, l.screen.Hotplug())
	l.applyStandby()
	l.sizePictures()
	return l.showFrames(ctx, options)
}

func (l *loop) screenOptions() display.Options {
	return display.Options{Window: l.settings.Window, Resolution: l.settings.Resolution, Connector: l.settings.Connector}
}

// mustReopen waits for the end of standby. Opening a screen lights it, and many come and go in their sleep.
func (l *loop) mustReopen(opened display.Options) bool {
	return !l.standby && (l.screenStale || l.screenOptions() != opened)
}

// watchHotplug runs for as long as one screen is open.
func (l *loop) watchHotplug(ctx context.Context, hotplug *display.Hotplug) {
	for wait.For(ctx, 2*time.Second) {
		if hotplug.Changed() {
			l.inbox.post(func() {
				if ctx.Err() == nil { // or else it is about a screen that has been closed since
					l.screenStale = true
				}
			})
		}
	}
}

func (l *loop) windowed() bool { return l.settings.Window != image.Point{} }

// fitToScreen keeps the picture, the fingers and the layout in step with the screen.
func (l *loop) fitToScreen() {
	rotate := l.settings.Rotate
	l.screen.Rotate(rotate)
	size, info := l.screen.Size(), l.screen.Info()
	l.stream.Matrix = l.staff.Calibration().Then(input.Unrotate(rotate)).Then(input.Scale(size))
	panel := ui.Panel{
		Size: size, Inches: cmp.Or(l.settings.ScreenInches, info.Inches), MaxImage: info.MaxImage,
		Touch: l.windowed() || l.reader.HasTouch(),
	}
	if panel != l.host.Panel() {
		l.host.SetPanel(panel)
		l.panel.Store(new(panel))
	}
}

// fitBoard is staff.Hardware.FitBoard. Any goroutine may call it.
func (l *loop) fitBoard(name puzzle.Game, size puzzle.Cut, picture exhibit.Picture) (exhibit.Board, bool) {
	panel := l.panel.Load()
	if panel == nil {
		return exhibit.Board{}, false
	}
	return visit.FitBoard(*panel, l.service.Snapshot().VisitConfig(), name, size, picture), true
}

// sizePictures rounds up, which saves preparing everything again for a window that grows a little.
func (l *loop) sizePictures() {
	const step = 120
	info := l.screen.Info()
	side := (min(info.Panel.X, info.Panel.Y) + step - 1) / step * step
	l.service.Exhibit.Library().SetSide(min(side, info.MaxImage))
}

func (l *loop) logReady(info display.Info) {
	if want := l.settings.Resolution; want != (image.Point{}) && want != info.Panel {
		l.log.Warn("setting ignored", "reason", fmt.Sprintf("resolution: the screen is not using %dx%d", want.X, want.Y))
	}
	if want := l.settings.Connector; want != "" && want != info.Connector {
		l.log.Warn("setting ignored", "reason", "connector: the kiosk has no display on "+want)
	}
	l.log.Info("ready", "version", l.version, "driver", info.Driver, "renderer", info.Renderer,
		"size", fmt.Sprintf("%dx%d", info.Panel.X, info.Panel.Y), "rotate", l.settings.Rotate,
		"connector", info.Connector, "inches", math.Round(info.Inches), "gpu", info.GPU)
}

// noteRenderer tells kiosk doctor what the service draws with.
func (l *loop) noteRenderer(name string) {
	dir := runtimeDir()
	if dir == "" {
		return
	}
	if err := drm.NoteRenderer(dir, name); err != nil {
		l.log.Warn("kiosk doctor will not know the renderer", "reason", err)
	}
}
