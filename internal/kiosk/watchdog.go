package kiosk

import (
	"fmt"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

// watchdog tells systemd that the frame loop is running. Outside systemd it does nothing.
type watchdog struct {
	supervised  bool
	limit, next time.Duration
}

func newWatchdog() *watchdog {
	limit, _ := daemon.SdWatchdogEnabled(false)
	return &watchdog{limit: limit}
}

// ready comes before the screen is opened, since waiting for one is not a failure to start.
func (w *watchdog) ready() { w.supervised, _ = daemon.SdNotify(false, daemon.SdNotifyReady) }

// allow multiplies the time that the loop may take between two feeds. Starting a graphics driver
// with no cached shaders is slow, and a restart would only begin it again.
func (w *watchdog) allow(times int64) {
	if w.limit > 0 {
		_, _ = daemon.SdNotify(false, fmt.Sprint("WATCHDOG_USEC=", times*w.limit.Microseconds()))
	}
}

func (w *watchdog) feed(now time.Duration) {
	if w.limit > 0 && now >= w.next {
		w.next = now + w.limit/6
		_, _ = daemon.SdNotify(false, daemon.SdNotifyWatchdog) // if it is lost, the restart is right
	}
}
