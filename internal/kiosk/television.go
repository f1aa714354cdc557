package kiosk

import (
	"context"
	"log/slog"
	"os"
	"time"

	"puzzlekiosk/internal/latest"
	"puzzlekiosk/internal/machine/cec"
)

const (
	// A television that is waking takes some seconds before it listens.
	televisionTries = 4
	televisionRetry = 10 * time.Second
	// lastWake is well within the time that systemd allows for stopping.
	lastWake = 5 * time.Second
)

// television sends CEC's messages on a goroutine of its own, as each takes a while.
type television struct {
	log        *slog.Logger
	setStandby func(ctx context.Context, standby bool) error
	wanted     *latest.Value[bool]

	told, standby bool // whether set has been called, and with what
}

func newTelevision(log *slog.Logger) *television {
	byCEC := func(ctx context.Context, standby bool) error { return cec.SetStandby(ctx, os.DirFS("/"), standby) }
	return &television{log: log, setStandby: byCEC, wanted: latest.New[bool]()}
}

// set never waits. Its first call always counts, since a kiosk that crashed may have left the television in standby.
func (t *television) set(standby bool) {
	if t.told && standby == t.standby {
		return
	}
	t.told = true
	t.standby = standby
	t.wanted.Set(standby)
}

// run leaves the television awake when ctx ends, since nothing would wake it in the morning.
func (t *television) run(ctx context.Context) {
	var (
		standby, mayBeAsleep bool
		triesLeft            int
		retry                <-chan time.Time
	)
	for {
		select {
		case standby = <-t.wanted.Changes():
			triesLeft = televisionTries
		case <-retry:
		case <-ctx.Done():
			if mayBeAsleep {
				t.wakeAtExit(ctx)
			}
			return
		}
		err := t.setStandby(ctx, standby)
		mayBeAsleep = standby || err != nil
		triesLeft--
		retry = nil
		if err != nil && triesLeft > 0 {
			retry = time.After(televisionRetry)
		} else {
			t.logFailure(standby, err)
		}
	}
}

func (t *television) wakeAtExit(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWake)
	defer cancel()
	t.logFailure(false, t.setStandby(ctx, false))
}

// logFailure gives no warning, as most monitors have no CEC and need none.
func (t *television) logFailure(standby bool, err error) {
	if err != nil {
		t.log.Info("no television was switched", "standby", standby, "reason", err)
	}
}
