// Package evdev deals with the kernel's input devices where SDL falls short.
package evdev

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// Sleeper waits for input without polling, which SDL cannot do on KMSDRM. It
// opens the devices a second time and throws away what it reads from them.
type Sleeper struct {
	dir     string
	bell    int // an eventfd
	changes int // inotify on dir
	devices map[string]int
	polled  []unix.PollFd
	scratch [4096]byte
}

// NewSleeper watches the devices in dir, which is /dev/input outside tests.
func NewSleeper(dir string) (*Sleeper, error) {
	bell, bellErr := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	changes, changesErr := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	s := &Sleeper{dir: dir, bell: bell, changes: changes, devices: map[string]int{}}
	if err := errors.Join(bellErr, changesErr); err != nil {
		s.Close()
		return nil, fmt.Errorf("watching input devices: %w", err)
	}
	s.rescan()
	return s, nil
}

// Sleep returns when a device has input, Wake is called or the time is up.
func (s *Sleeper) Sleep(limit time.Duration) {
	timeout := unix.NsecToTimespec(int64(max(limit, 0)))
	if _, err := unix.Ppoll(s.polled, &timeout, nil); err != nil {
		return // interrupted; the caller comes round again
	}
	changed := false
	for _, p := range s.polled {
		if p.Revents == 0 {
			continue
		}
		fd := int(p.Fd)
		_, err := unix.Read(fd, s.scratch[:])
		gone := p.Revents&(unix.POLLHUP|unix.POLLERR) != 0 || errors.Is(err, unix.ENODEV)
		if gone {
			maps.DeleteFunc(s.devices, func(_ string, open int) bool { return open == fd })
			_ = unix.Close(fd)
		}
		changed = changed || gone || fd == s.changes
	}
	if changed {
		s.rescan()
	}
}

// Wake ends the present or the next Sleep. Any goroutine may call it.
func (s *Sleeper) Wake() { _, _ = unix.Write(s.bell, one) }

var one = []byte{1, 0, 0, 0, 0, 0, 0, 0}

// Close releases the devices.
func (s *Sleeper) Close() {
	for _, fd := range s.descriptors() {
		_ = unix.Close(fd)
	}
}

func (s *Sleeper) descriptors() []int {
	return slices.AppendSeq([]int{s.bell, s.changes}, maps.Values(s.devices))
}

func (s *Sleeper) rescan() {
	// The folder comes with the first device, and a device is readable only once udev has set its group.
	_, _ = unix.InotifyAddWatch(s.changes, filepath.Dir(s.dir), unix.IN_CREATE)
	_, _ = unix.InotifyAddWatch(s.changes, s.dir, unix.IN_CREATE|unix.IN_ATTRIB)
	paths, _ := filepath.Glob(filepath.Join(s.dir, "event*"))
	for _, path := range paths {
		if _, open := s.devices[path]; open {
			continue
		}
		if fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0); err == nil {
			s.devices[path] = fd
		}
	}
	s.polled = s.polled[:0]
	for _, fd := range s.descriptors() {
		s.polled = append(s.polled, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
	}
}
