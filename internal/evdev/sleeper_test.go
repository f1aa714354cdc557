package evdev

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A Sleep that is not ended runs into the test's own time limit.
const forever = 24 * time.Hour

func TestSleepEndsOnWakeAndOnALateDevice(t *testing.T) {
	dir := t.TempDir()
	s, err := NewSleeper(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	s.Wake()
	s.Sleep(forever)

	path := filepath.Join(dir, "event3")
	if err := unix.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	device, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for len(s.devices) == 0 {
		s.Sleep(forever)
	}
	if _, err := device.WriteString("a touch"); err != nil {
		t.Fatal(err)
	}
	for string(s.scratch[:7]) != "a touch" {
		s.Sleep(forever)
	}
}
