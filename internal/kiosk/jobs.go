package kiosk

import (
	"context"
	"math/bits"
	"time"

	"puzzlekiosk/internal/kiosk/boot"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/wait"
)

// The jobs here run beside the loop, each on a goroutine of its own.

// pickUpCard takes what a PC has left on the card, and allows the set-up if there is still no PIN.
func (l *loop) pickUpCard(ctx context.Context) {
	card := boot.Card{Dir: boot.Partition, Service: l.service}
	pickUp := func(what string, do func(context.Context) (bool, error)) {
		if !l.watchdog.supervised { // a kiosk that someone runs by hand is not the one that the card is for
			return
		}
		applied, err := do(ctx)
		if applied {
			l.log.Info("picked up from the card", "what", what)
		}
		if err != nil {
			l.log.Warn("problem on the card", "what", what, "reason", err)
		}
	}
	pickUp("settings", card.PickUpSettings)
	if !l.service.Access.HasPIN() {
		l.workers.Go(func() { l.offerSetUp(ctx) })
	}
	pickUp("pictures", card.PickUpPictures)
}

func (l *loop) followHours(ctx context.Context) {
	for wait.For(ctx, 5*time.Second) {
		closed := l.outsideHours()
		l.inbox.post(func() { l.setClosed(closed) })
	}
}

// followDates changes the exhibit between two visits.
func (l *loop) followDates(ctx context.Context) {
	for pause := time.Duration(0); wait.For(ctx, pause); {
		pause = 5 * time.Second
		switch tried, err := l.service.Exhibits.FollowDates(ctx, l.inUse.Load); {
		case !tried:
		case err != nil:
			l.log.Warn("the exhibit cannot be changed by date", "reason", err)
			pause = time.Hour
		default:
			l.log.Info("on show by date", "exhibit", l.service.Exhibits.List()[0].Name)
			pause = time.Minute // in case the card could not note it
		}
	}
}

// outsideHours goes only by a clock that is known to be right.
func (l *loop) outsideHours() bool {
	hours := l.service.Settings().Hours
	if hours.Always() {
		return false
	}
	clock := l.service.Machine.Clock()
	return clock.Known && !hours.OpenAt(clock.Now)
}

// slowestStick is how long after power-on a stick that was left in may take to appear.
const slowestStick = 30 * time.Second

// watchSticks leaves alone a desktop, whose sticks are its owner's business.
func (l *loop) watchSticks(ctx context.Context) {
	if !l.watchdog.supervised {
		return
	}
	usb.Watch(ctx, func(sticks []usb.Stick, atStart bool) {
		leftIn := atStart || machine.Uptime() < slowestStick
		l.inbox.post(func() { l.staff.SetSticks(sticks, leftIn) })
	})
}

// watchVoltage logs ever fewer dips, since a weak supply makes thousands.
func (l *loop) watchVoltage(ctx context.Context) {
	machine.CountVoltageDips(ctx, func(count int64) {
		if bits.OnesCount64(uint64(count)) == 1 {
			l.log.Warn("the voltage is too low", "times", count)
		}
	})
}

func (l *loop) serveMetrics(ctx context.Context) {
	l.metrics.Serve(ctx, l.service.Settings().MetricsListen, l.log)
}

func (l *loop) gauges() stats.Gauges {
	status := l.service.Overview()
	return stats.Gauges{Pictures: status.OnShow, Problems: len(status.Problems)}
}
