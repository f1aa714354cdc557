package gpio

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	pgpio "periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/gpio/gpiotest"

	"puzzlekiosk/input"
)

type busyPin struct {
	gpiotest.Pin
	busy bool
}

func (p *busyPin) In(pull pgpio.Pull, edge pgpio.Edge) error {
	if p.busy {
		return syscall.EBUSY
	}
	return p.Pin.In(pull, edge)
}

func TestBusyPinIsLoggedOnceAndRecovers(t *testing.T) {
	for closed, pull := range map[pgpio.Level]pgpio.Pull{pgpio.Low: pgpio.PullUp, pgpio.High: pgpio.PullDown} {
		var log bytes.Buffer
		pin := &busyPin{busy: true}
		b := button{pin: pin, closed: closed, log: slog.New(slog.NewTextHandler(&log, nil))}
		var now time.Duration
		var got []input.Kind
		hold := func(level pgpio.Level, length time.Duration) {
			pin.L = level
			for end := now + length; now < end; now += pollEvery {
				if kind, ok := b.poll(now); ok {
					got = append(got, kind)
				}
			}
		}
		hold(closed, time.Minute)
		pin.busy = false
		hold(!closed, 2*retryEvery)
		hold(closed, time.Second)
		hold(!closed, time.Second)

		if !slices.Equal(got, []input.Kind{input.Press, input.Release}) || pin.P != pull {
			t.Errorf("closed at %v: events %v, pull %v", closed, got, pin.P)
		}
		if text := log.String(); strings.Count(text, "busy") != 1 || strings.Count(text, "recovered") != 1 {
			t.Errorf("log:\n%s", text)
		}
	}
}
