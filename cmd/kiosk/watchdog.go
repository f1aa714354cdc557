package main

import (
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

// watchdog tells systemd that the frame loop is turning. Outside systemd it does nothing.
type watchdog struct {
	supervised  bool
	every, next time.Duration
}

func newWatchdog() *watchdog {
	limit, _ := daemon.SdWatchdogEnabled(false)
	return &watchdog{every: limit / 6}
}

// ready comes before the screen is opened, since waiting for one is not a failure to start.
func (w *watchdog) ready() { w.supervised, _ = daemon.SdNotify(false, daemon.SdNotifyReady) }

func (w *watchdog) feed(now time.Duration) {
	if w.every > 0 && now >= w.next {
		w.next = now + w.every
		_, _ = daemon.SdNotify(false, daemon.SdNotifyWatchdog) // if it is lost, the restart is right
	}
}
