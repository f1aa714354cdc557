package evdev

import (
	"bytes"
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
	s, err := Open(dir)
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
	for len(s.open) == 0 {
		s.Sleep(forever)
		s.Read(nil)
	}
	if _, err := device.Write(bytes.Repeat([]byte{1}, 24)); err != nil {
		t.Fatal(err)
	}
	for s.scratch[0].value != 0x01010101 {
		s.Sleep(forever)
		s.Read(nil)
	}
}
