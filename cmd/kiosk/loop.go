package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/input/sdlinput"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/ui"
)

const (
	frameTime = time.Second / 60
	// SDL hears of a new device only when it is polled.
	longestSleep = 500 * time.Millisecond
)

var errClosed = errors.New("the window was closed")

// loop is the frame loop. It alone touches SDL and the game.
type loop struct {
	settings settings.Settings
	log      *slog.Logger
	watchdog *watchdog
	inbox    *inbox
	painter  *pictures.Painter
	library  *pictures.Library
	speaker  *sound.Player

	start  time.Time
	now    time.Duration // since start, on the monotonic clock
	stream input.Stream
	app    *game.App
	panel  ui.Panel
	scene  scene.Scene
}

// run opens the screen and plays on it until ctx ends.
func (l *loop) run(ctx context.Context) error {
	s := l.settings
	screen, err := display.Open(display.Options{Window: s.Window, Resolution: s.Resolution})
	if err != nil {
		return err
	}
	defer screen.Close()
	windowed := s.Window != image.Point{}
	keys := map[input.Key][]string{}
	for key, names := range s.Keys {
		keys[input.Key(key)] = names
	}
	reader, err := sdlinput.Open(keys, !windowed, l.stream.Feed)
	if err != nil {
		return err
	}
	defer reader.Close()
	l.inbox.setBell(reader.Wake)
	defer l.inbox.setBell(nil)

	l.fit(screen)
	for shown := false; ctx.Err() == nil; {
		l.tick()
		news := reader.Poll(l.now, screen.Info().Panel)
		if news.Closed && windowed {
			return errClosed
		}
		if news.Changed {
			if err := screen.Refresh(); err != nil {
				return err
			}
			l.fit(screen)
		}
		l.panel.Touch = windowed || reader.HasTouch()
		l.app.SetPanel(l.panel)
		next, err := l.frame(screen)
		if err != nil {
			return err
		}
		if !shown {
			shown = true
			l.announce(screen.Info())
		}
		reader.Sleep(min(next-time.Since(l.start), longestSleep))
	}
	return nil
}

// tick reads the clock and takes what other goroutines have sent.
func (l *loop) tick() {
	l.now = time.Since(l.start)
	l.watchdog.feed(l.now)
	l.inbox.drain()
}

// fit keeps the picture, the fingers and the layout in step with the screen.
func (l *loop) fit(screen *display.Display) {
	s := &l.settings
	screen.Rotate(s.Rotate)
	l.stream.Matrix = input.Unturn(s.Rotate).Then(input.Scale(screen.Size()))
	info := screen.Info()
	l.panel = ui.Panel{Size: screen.Size(), Inches: cmp.Or(s.ScreenInches, info.Inches), MaxImage: info.MaxImage}
	// Rounding up saves preparing everything again for a window that grows a little.
	const step = 120
	l.library.SetSide(min((min(info.Panel.X, info.Panel.Y)+step-1)/step*step, info.MaxImage))
}

// frame updates and draws, and returns when the next frame is due.
func (l *loop) frame(screen *display.Display) (time.Duration, error) {
	next := l.stream.Tick(l.now)
	for _, request := range l.app.Update(l.now) {
		l.serve(request)
	}
	l.app.Draw(&l.scene)
	drawn, err := screen.Draw(&l.scene)
	pace := frameTime
	if drawn && screen.Info().Paced {
		pace /= 4 // the screen sets the pace; this only stops a spin where vsync is a pretence
	}
	return min(next, max(l.app.Next(), l.now+pace)), err
}

func (l *loop) announce(info display.Info) {
	if want := l.settings.Resolution; want != (image.Point{}) && want != info.Panel {
		l.log.Warn("setting ignored", "reason", fmt.Sprintf("resolution: the screen is not using %dx%d", want.X, want.Y))
	}
	l.log.Info("ready", "version", version, "driver", info.Driver, "renderer", info.Renderer,
		"size", fmt.Sprintf("%dx%d", info.Panel.X, info.Panel.Y), "rotate", l.settings.Rotate)
}
