package gpio

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	pgpio "periph.io/x/conn/v3/gpio"

	"puzzlekiosk/input"
)

// line behaves as periph's character device does.
type line struct {
	pgpio.PinIn
	edges chan struct{} // nil if it has no interrupt
	halts chan struct{}

	mu          sync.Mutex
	level       pgpio.Level
	pull        pgpio.Pull
	busy, freed bool
	reads       int
}

func newLine(level pgpio.Level) *line {
	const kernelKeeps = 16
	return &line{level: level, edges: make(chan struct{}, kernelKeeps), halts: make(chan struct{})}
}

func (l *line) locked(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

func (l *line) In(pull pgpio.Pull, edge pgpio.Edge) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.busy:
		return syscall.EBUSY
	case edge != pgpio.NoEdge && l.edges == nil:
		return syscall.ENXIO
	}
	l.pull = pull
	return nil
}

func (l *line) Read() pgpio.Level {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reads++
	return l.level
}

func (l *line) WaitForEdge(timeout time.Duration) bool {
	select {
	case <-l.edges:
		return true
	case <-l.halts:
	case <-time.After(timeout):
	}
	return false
}

func (l *line) Halt() error {
	offer(l.halts)
	return nil
}

func (l *line) Close() { l.freed = true }

func offer(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (l *line) hold(level pgpio.Level, length time.Duration) {
	l.locked(func() { l.level = level })
	offer(l.edges)
	time.Sleep(length)
}

// bounceTo is a worn switch, which chatters for 10 ms.
func (l *line) bounceTo(level pgpio.Level, length time.Duration) {
	for range 10 {
		l.hold(level, 600*time.Microsecond)
		l.hold(!level, 400*time.Microsecond)
	}
	l.hold(level, length)
}

// watched returns what a button on a line emits and logs while use runs, in simulated time.
func watched(t *testing.T, l *line, closed pgpio.Level, use func()) (events []input.Kind, log string) {
	t.Helper()
	var logged bytes.Buffer
	b := button{pin: l, closed: closed, log: slog.New(slog.NewTextHandler(&logged, nil))}
	ctx, stop := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	watching.Go(func() { b.watch(ctx, func(kind input.Kind) { events = append(events, kind) }) })
	time.Sleep(time.Second)
	use()
	stop()
	stopped := time.Now()
	watching.Wait()
	if waited := time.Since(stopped); !l.freed || waited > sampleEvery {
		t.Errorf("after %v, freed is %v", waited, l.freed)
	}
	return events, logged.String()
}

var click = []input.Kind{input.Press, input.Release}

func TestBouncingPushesCountOnceAndNoiseNever(t *testing.T) {
	for _, interrupt := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			l := newLine(pgpio.High)
			if !interrupt {
				l.edges = nil
			}
			got, _ := watched(t, l, pgpio.Low, func() {
				for range 20 {
					l.bounceTo(pgpio.Low, 30*time.Millisecond)
					l.bounceTo(pgpio.High, 503*time.Millisecond)
					l.hold(pgpio.Low, 9*time.Millisecond)
					l.hold(pgpio.High, time.Second)
				}
			})
			if !slices.Equal(got, slices.Repeat(click, 20)) {
				t.Errorf("with an interrupt %v: %v", interrupt, got)
			}
		})
	}
}

func TestAPinAtRestIsLeftAlone(t *testing.T) {
	for name, level := range map[string]pgpio.Level{"open": pgpio.High, "stuck": pgpio.Low} {
		synctest.Test(t, func(t *testing.T) {
			l := newLine(pgpio.High)
			watched(t, l, pgpio.Low, func() {
				l.bounceTo(level, time.Minute)
				l.locked(func() { l.reads = 0 })
				time.Sleep(time.Hour)
			})
			if l.reads > 61 {
				t.Errorf("%s: read %d times in an hour", name, l.reads)
			}
		})
	}
}

func TestBusyPinIsLoggedOnceAndRecovers(t *testing.T) {
	for closed, pull := range map[pgpio.Level]pgpio.Pull{pgpio.Low: pgpio.PullUp, pgpio.High: pgpio.PullDown} {
		synctest.Test(t, func(t *testing.T) {
			l := newLine(closed)
			l.busy = true
			got, log := watched(t, l, closed, func() {
				time.Sleep(time.Minute)
				l.locked(func() { l.busy = false })
				l.hold(!closed, 2*retryEvery)
				l.hold(closed, time.Second)
				l.hold(!closed, time.Second)
			})
			if !slices.Equal(got, click) || l.pull != pull {
				t.Errorf("closed at %v: events %v, pull %v", closed, got, l.pull)
			}
			if strings.Count(log, "busy") != 1 || strings.Count(log, "recovered") != 1 {
				t.Errorf("log:\n%s", log)
			}
		})
	}
}
