// Package evdev deals with the kernel's input devices where SDL falls short: it
// sleeps on them, notices one being unplugged, and reads the panels that SDL cannot.
package evdev

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
)

// Devices is every input device, opened beside SDL. Except for Wake, it is for one goroutine.
type Devices struct {
	dir     string
	bell    int // an eventfd
	changes int // inotify on dir
	open    []device
	polled  []unix.PollFd // each of open, then bell and changes
	scratch [64]event
}

type device struct {
	path  string
	fd    int
	panel *panel // nil for one that is left to SDL
}

// Open watches the devices in dir, which is /dev/input outside tests.
func Open(dir string) (*Devices, error) {
	bell, bellErr := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	changes, changesErr := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	d := &Devices{dir: dir, bell: bell, changes: changes}
	if err := errors.Join(bellErr, changesErr); err != nil {
		d.Close()
		return nil, fmt.Errorf("watching input devices: %w", err)
	}
	d.rescan()
	return d, nil
}

// Sleep returns when there is something to Read, Wake is called or the time is up. SDL's own wait polls.
func (d *Devices) Sleep(limit time.Duration) {
	timeout := unix.NsecToTimespec(int64(max(limit, 0)))
	_, _ = unix.Ppoll(d.polled, &timeout, nil) // if it is interrupted, the caller comes round again
	if d.polled[len(d.open)].Revents != 0 {
		_, _ = d.read(d.bell)
	}
}

// Wake ends the present or the next Sleep. Any goroutine may call it.
func (d *Devices) Wake() { _, _ = unix.Write(d.bell, one) }

var one = []byte{1, 0, 0, 0, 0, 0, 0, 0}

// Read emits what the panels have reported, without times, and reports whether any
// device has been unplugged. It throws away its copy of SDL's input, so it must
// come before SDL is polled, or the next Sleep would miss what arrives in between.
func (d *Devices) Read(emit func(input.Event)) (unplugged bool) {
	d.open = slices.DeleteFunc(d.open, func(dev device) bool {
		gone := !d.drain(dev, emit)
		if gone {
			unplugged = true
			_ = unix.Close(dev.fd)
		}
		return gone
	})
	if _, quiet := d.read(d.changes); unplugged || quiet == nil {
		d.rescan()
	}
	return unplugged
}

func (d *Devices) drain(dev device, emit func(input.Event)) (present bool) {
	for {
		events, err := d.read(dev.fd)
		if dev.panel != nil {
			for _, e := range events {
				dev.panel.take(e, emit)
			}
		}
		if len(events) < len(d.scratch) {
			return !errors.Is(err, unix.ENODEV)
		}
	}
}

func (d *Devices) read(fd int) ([]event, error) {
	n, err := unix.Read(fd, unsafe.Slice((*byte)(unsafe.Pointer(&d.scratch)), unsafe.Sizeof(d.scratch)))
	return d.scratch[:max(n, 0)/int(unsafe.Sizeof(event{}))], err
}

// HasPanel reports whether Read has a touchscreen to read.
func (d *Devices) HasPanel() bool {
	return slices.ContainsFunc(d.open, func(dev device) bool { return dev.panel != nil })
}

// Close releases the devices.
func (d *Devices) Close() {
	for _, dev := range d.open {
		_ = unix.Close(dev.fd)
	}
	_, _ = unix.Close(d.bell), unix.Close(d.changes)
}

func (d *Devices) rescan() {
	// The folder comes with the first device, and a device is readable only once udev has set its group.
	_, _ = unix.InotifyAddWatch(d.changes, filepath.Dir(d.dir), unix.IN_CREATE)
	_, _ = unix.InotifyAddWatch(d.changes, d.dir, unix.IN_CREATE|unix.IN_ATTRIB)
	paths, _ := filepath.Glob(filepath.Join(d.dir, "event*"))
	for _, path := range paths {
		if slices.ContainsFunc(d.open, func(dev device) bool { return dev.path == path }) {
			continue
		}
		if fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0); err == nil {
			d.open = append(d.open, device{path, fd, claimPanel(node(fd))})
		}
	}
	d.polled = d.polled[:0]
	watch := func(fd int) { d.polled = append(d.polled, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}) }
	for _, dev := range d.open {
		watch(dev.fd)
	}
	watch(d.bell)
	watch(d.changes)
}
