package main

import (
	"context"
	"image"
	"log/slog"
	"time"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/boot"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
)

// snapshot is settings, with what had to be read from disk to put them into force.
type snapshot struct {
	settings settings.Settings
	game     game.Config
	book     *lang.Book
}

func (p *parts) prepare(s settings.Settings) snapshot {
	book, offered, err := languages(s)
	if err != nil {
		p.log.Warn("language left out", "reason", err)
	}
	return snapshot{s, gameConfig(s, offered), book}
}

func (l *loop) apply(s snapshot) {
	l.settings = s.settings
	l.app.Configure(s.game, s.book)
	l.staff.Configure(s.settings, s.game.ArrowsAlone)
	if l.reader != nil {
		_ = l.reader.SetKeys(keymap(s.settings)) // settings allow only names that SDL knows
	}
}

// reloader returns a function that reads the staff's settings and the language
// files again, and logs each mistake when it is new.
func (p *parts) reloader() func() {
	said, files := map[string]bool{}, languageFiles(p.store.Current())
	return func() {
		p.store.Reload()
		if now := languageFiles(p.store.Current()); now != files {
			files = now
			p.store.Changed(p.store.Current())
		}
		now := map[string]bool{}
		for _, problem := range p.store.Problems() {
			if now[problem.Error()] = true; !said[problem.Error()] {
				p.log.Warn("setting ignored", "where", problem.Source, "reason", problem.Err)
			}
		}
		said = now
	}
}

// pickUpCard takes what a PC has left on the card, and then offers the set-up if there is still no PIN.
func (l *loop) pickUpCard(ctx context.Context) {
	card := boot.Card{Dir: boot.Partition, Settings: l.store, Secrets: l.secrets, Pictures: l.pictures}
	tell := func(what string, applied bool, err error) {
		if applied {
			l.log.Info("picked up from the card", "what", what)
		}
		if err != nil {
			l.log.Warn("problem on the card", "what", what, "reason", err)
		}
	}
	// A kiosk that someone runs by hand is not the one that the card is for.
	installed := l.watchdog.supervised
	if installed {
		applied, err := card.PickUpSettings()
		tell("settings", applied, err)
	}
	// Nor need a trial in a window be set up.
	if l.store.Current().Window == (image.Point{}) && !l.secrets.IsSet(secrets.PIN) {
		left := boot.SetUpLeft(l.store.Current().Data, l.powerOn, machine.Uptime())
		l.inbox.post(func() { l.staff.OfferSetUp(l.now + left) })
		go l.withdrawSetUp(ctx, left)
	}
	if installed {
		applied, err := card.PickUpPictures(ctx)
		tell("pictures", applied, err)
	}
}

// withdrawSetUp takes the control away when a PIN is set from a terminal.
func (l *loop) withdrawSetUp(ctx context.Context, within time.Duration) {
	const every = 2 * time.Second
	for ; within > 0 && sleep(ctx, every); within -= every {
		if l.secrets.IsSet(secrets.PIN) {
			l.inbox.post(func() { l.staff.OfferSetUp(0) })
			return
		}
	}
}

// keepHours closes the kiosk only by a clock that is known to be right.
func (l *loop) keepHours(ctx context.Context) {
	for was := false; ; {
		closed := false
		if week := l.store.Current().Hours; !week.Always() {
			now, known := knownTime()
			closed = known && !week.OpenAt(now)
		}
		if closed != was {
			was = closed
			l.log.Info("opening hours", "closed", closed)
			l.inbox.post(func() { l.closed = closed })
		}
		if !sleep(ctx, 5*time.Second) {
			return
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// backlight sets the level on a goroutine of its own, as the panel may be at the end of a slow bus.
type backlight struct {
	levels chan float64
	level  float64
}

func startBacklight(ctx context.Context, log *slog.Logger) backlight {
	b := backlight{levels: make(chan float64, 1), level: -1}
	go func() {
		for told := false; ; {
			select {
			case level := <-b.levels:
				if err := machine.SetBacklight(level); err != nil && !told {
					told = true
					log.Warn("the backlight cannot be set", "reason", err)
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return b
}

func (b *backlight) set(level float64) {
	if level == b.level {
		return
	}
	select {
	case <-b.levels:
	default:
	}
	b.level = level
	b.levels <- level
}
