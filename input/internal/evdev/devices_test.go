package evdev

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

// A Sleep that is not ended runs into the test's own time limit.
const forever = 24 * time.Hour

// openWithDevice plugs in a pipe as a device, after Open, and returns its other end.
func openWithDevice(t *testing.T) (*Devices, *os.File) {
	t.Helper()
	dir := t.TempDir()
	d, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	path := filepath.Join(dir, "event3")
	if err := unix.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipe.Close() })
	d.Sleep(forever)
	d.Read(0, nil)
	if len(d.open) != 1 {
		t.Fatalf("%d devices are open", len(d.open))
	}
	return d, pipe
}

// write sends events that the kernel saw at a time on its monotonic clock.
func write(t *testing.T, pipe *os.File, at time.Duration, events ...event) {
	t.Helper()
	for _, e := range events {
		e.seconds = uint(at / time.Second)
		e.microseconds = uint(at % time.Second / time.Microsecond)
		if _, err := pipe.Write(unsafe.Slice((*byte)(unsafe.Pointer(&e)), unsafe.Sizeof(e))); err != nil {
			t.Fatal(err)
		}
	}
}

var (
	land      = event{kind: unix.EV_ABS, code: absTrackingID, value: 0}
	lift      = event{kind: unix.EV_ABS, code: absTrackingID, value: -1}
	press     = event{kind: unix.EV_KEY, code: btnLeft, value: 1}
	release   = event{kind: unix.EV_KEY, code: btnLeft, value: 0}
	endPacket = event{kind: unix.EV_SYN, code: synReport}
)

func TestSleepEndsOnWakeAndOnInput(t *testing.T) {
	d, pipe := openWithDevice(t)
	d.Wake()
	d.Sleep(forever)
	write(t, pipe, 0, land)
	d.Sleep(forever)
	if edges, _ := d.Read(0, nil); len(edges) != 1 {
		t.Errorf("got %v", edges)
	}
}

func TestEdgesHaveTheKernelsTimesOnTheCallersClock(t *testing.T) {
	const now = 60 * 24 * time.Hour // past where 32 bits of milliseconds wrap
	d, pipe := openWithDevice(t)
	began := monotonicNow() - 4*time.Second
	write(t, pipe, began, land, event{kind: unix.EV_ABS, code: absMultiX, value: 9}, endPacket)
	write(t, pipe, began+time.Second, lift, press, endPacket)
	write(t, pipe, began+forever, release, endPacket)

	got, _ := d.Read(now, nil)
	oldest := now - (monotonicNow() - began) - time.Microsecond
	if len(got) == 0 || got[0].Time < oldest || got[0].Time > now-4*time.Second {
		t.Fatalf("got %v, want a start between %v and %v", got, oldest, now-4*time.Second)
	}
	first := got[0].Time
	want := []Edge{
		{input.Touch, input.Down, first},
		{input.Touch, input.Up, first + time.Second},
		{input.Mouse, input.Down, first + time.Second},
		{input.Mouse, input.Up, now},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if again, _ := d.Read(now, nil); len(again) > 0 {
		t.Errorf("the next Read gave %v", again)
	}
}

func TestAPanelsEventsHaveTheKernelsTimes(t *testing.T) {
	d, pipe := openWithDevice(t)
	d.open[0].panel = &panel{button: btnLeft}
	began := monotonicNow() - 4*time.Second
	write(t, pipe, began, press, endPacket)
	write(t, pipe, began+80*time.Millisecond, release, endPacket)

	var got []input.Event
	edges, _ := d.Read(time.Hour, func(e input.Event) { got = append(got, e) })
	if len(edges) > 0 || len(got) != 2 || got[1].Time-got[0].Time != 80*time.Millisecond {
		t.Errorf("events %v, edges %v", got, edges)
	}
}
