// Package evdev deals with the kernel's input devices where SDL falls short: it sleeps on them,
// notices one being unplugged, times their touches, and reads the panels that SDL cannot.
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
	wake    int // an eventfd
	changes int // inotify on dir
	open    []device
	polled  []unix.PollFd // each of open, then wake and changes
	buffer  [64]event
	edges   []Edge
}

type device struct {
	path  string
	fd    int
	panel *panel // nil for one that is left to SDL
}

// Open watches the devices in dir, which is /dev/input outside tests.
func Open(dir string) (*Devices, error) {
	wake, wakeErr := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	changes, changesErr := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	d := &Devices{dir: dir, wake: wake, changes: changes}
	if err := errors.Join(wakeErr, changesErr); err != nil {
		d.Close()
		return nil, fmt.Errorf("watching input devices: %w", err)
	}
	d.rescan()
	return d, nil
}

// Sleep returns when there is something to Read, Wake is called or the time is up. SDL's own wait polls.
func (d *Devices) Sleep(limit time.Duration) {
	timeout := unix.NsecToTimespec(int64(max(limit, 0)))
	_, _ = unix.Ppoll(d.polled, &timeout, nil) // if it is interrupted, the caller sleeps again
	if d.polled[len(d.open)].Revents != 0 {
		_, _ = d.read(d.wake)
	}
}

// Wake ends the present or the next Sleep. Any goroutine may call it.
func (d *Devices) Wake() { _, _ = unix.Write(d.wake, increment) }

// increment is what an eventfd is written: any count but zero.
var increment = []byte{1, 0, 0, 0, 0, 0, 0, 0}

// Read emits what the panels have reported, and reports whether any device has been
// unplugged. Times are the kernel's, moved to the clock that now was just read from.
//
// Of SDL's devices it returns only the edges, which are valid until the next Read. It must
// come before SDL is polled, or the next Sleep would miss what arrives in between.
func (d *Devices) Read(now time.Duration, emit func(input.Event)) (edges []Edge, unplugged bool) {
	d.edges = d.edges[:0]
	start := monotonicNow() - now
	d.open = slices.DeleteFunc(d.open, func(dev device) bool {
		present := d.drain(dev.fd, func(e event) {
			d.take(dev, e, min(e.time()-start, now), emit)
		})
		if !present {
			unplugged = true
			_ = unix.Close(dev.fd)
		}
		return !present
	})
	_, err := d.read(d.changes)
	dirChanged := err == nil
	if unplugged || dirChanged {
		d.rescan()
	}
	return d.edges, unplugged
}

func (d *Devices) drain(fd int, take func(event)) (present bool) {
	for {
		events, err := d.read(fd)
		for _, e := range events {
			take(e)
		}
		if len(events) < len(d.buffer) {
			return !errors.Is(err, unix.ENODEV)
		}
	}
}

func (d *Devices) take(dev device, e event, at time.Duration, emit func(input.Event)) {
	if dev.panel != nil {
		dev.panel.take(e, at, emit)
	} else if edge, ok := e.edge(); ok {
		edge.Time = at
		d.edges = append(d.edges, edge)
	}
}

func (d *Devices) read(fd int) ([]event, error) {
	n, err := unix.Read(fd, unsafe.Slice((*byte)(unsafe.Pointer(&d.buffer)), unsafe.Sizeof(d.buffer)))
	return d.buffer[:max(n, 0)/int(unsafe.Sizeof(event{}))], err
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
	_ = unix.Close(d.wake)
	_ = unix.Close(d.changes)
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
			node(fd).useMonotonicClock()
			d.open = append(d.open, device{path, fd, claimPanel(node(fd))})
		}
	}
	d.polled = d.polled[:0]
	watch := func(fd int) { d.polled = append(d.polled, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}) }
	for _, dev := range d.open {
		watch(dev.fd)
	}
	watch(d.wake)
	watch(d.changes)
}
